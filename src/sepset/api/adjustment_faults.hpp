// Puts into words why a set of variables is not valid for adjustment, or why there is none.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/causal/adjustment.hpp"

namespace sepset::api {

/// Why a set is not valid, as a phrase, and what the user can do, as sentences or nothing.
std::string fault_reason(const GraphHandle& graph, const AdjustmentQuery& query,
                         const AdjustmentFault& fault);
std::string fault_advice(const GraphHandle& graph, const AdjustmentFault& fault);
/// The phrase where a search found no set.
std::string why_no_set_phrase(const GraphHandle& graph, const AdjustmentQuery& query,
                              const AdjustmentFault& fault);

/// The fault's path, with the edges that the user sees, and a line that shows it if that helps.
Path shown_path(const GraphHandle& graph, const AdjustmentFault& fault);
std::string path_line(const GraphHandle& graph, const AdjustmentFault& fault);

}  // namespace sepset::api
