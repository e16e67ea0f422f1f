// A learned graph in words, and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/learn/learn.hpp"

namespace sepset {

/// What ran, what it found, what it overruled, and the key to the marks.
/// `about_edges` follows the lines on the model.
std::string describe(const Learned& learned, std::string_view about_edges = {});

/// The graph's keys, `class`, `legal`, `finished` and `overruled`; and `run`, the only part that
/// may differ between two runs on the same data.
nlohmann::ordered_json learned_json(const Learned& learned);

}  // namespace sepset
