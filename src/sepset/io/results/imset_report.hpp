// An imset and its analysis, in words and as JSON. Sets are listed by size, and zeros left out.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/imsets/imset.hpp"

namespace sepset {

std::string format_imset(const Names& names, const ImsetAnalysis& imset);

nlohmann::ordered_json imset_json(const Names& names, const ImsetAnalysis& imset);

}  // namespace sepset
