// What a report says to adjust for. The page cannot search, so each pair is answered in advance.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"

namespace sepset::api {

/// The report has advice on graphs of up to so many nodes, and stops adding exposures at so many
/// bytes.
inline constexpr Node kMostAdvisedNodes = 200;
inline constexpr std::size_t kMostAdviceBytes = 1'000'000;

/// Under each exposure's number, the outcomes that it may affect, each with its
/// optimal set or with the number of one of the `reasons`.
Json advice_for_each_pair(const GraphHandle& graph);

}  // namespace sepset::api
