// A learned graph with its support and evidence, in words and as JSON.
#pragma once

#include "sepset/io/results/learned.hpp"
#include "sepset/learn/analysis.hpp"

namespace sepset {

/// The summary of the search, with the size and stability of each edge.
std::string describe(const Analysis& analysis);

/// The keys of the search, with what was computed on each edge, `pairs` and `bootstrap`.
/// docs/evidence.md lists them.
nlohmann::ordered_json learned_json(const Analysis& analysis);

}  // namespace sepset
