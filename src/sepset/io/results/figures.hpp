// The keys of the JSON of `learn` that only its picture and its report read.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/learn/analysis.hpp"

namespace sepset {

/// Adds `tiers` and `relations`, where there are any.
void put_figures(const Analysis& analysis, nlohmann::ordered_json& json);

}  // namespace sepset
