// What was read, as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/data/summary.hpp"

namespace sepset {

nlohmann::ordered_json summary_json(const DataSummary& summary);

}  // namespace sepset
