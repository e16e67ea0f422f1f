// A second opinion on edges, from the rows that have a child and all its parents.
//
// Where a column is missing in just the range in which its curve turns, no filling can restore that
// range, and its children seem to depend on each other. Complete rows mislead in other places:
// where a common effect decides what is missing. So an edge must show in both.
//
// Cost: for each family with holes, the correlations of its terms.
#pragma once

#pragma once

#include "sepset/stats/additive/design.hpp"

namespace sepset {

/// The edges of the DAG that its families' complete rows, if they are enough, do not show. The
/// design must have sampled all rows.
std::vector<Pair> unconfirmed_edges(const Design& design, const Graph& dag);

}  // namespace sepset
