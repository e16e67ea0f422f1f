// The pairs without an edge that the data speak against: those whose independence the check of a
// graph (stats/graph_check.hpp) would reject at once. A penalty may drop an edge that a test finds,
// and the class may be too narrow for the data.
//
// Each node is first tested against all earlier ones, given its parents. Only the pairs that stand
// out there are tested given the graph's own separator, with Bonferroni's correction for all pairs.
//
// Cost: n batches of tests, and O(n) separators.
#pragma once

#include "sepset/graph/separation.hpp"
#include "sepset/learn/search/problem.hpp"

namespace sepset {

struct MissingEdge {
  Statement statement;  ///< Holds in the graph.
  double log_p;
};

/// The smallest p first. Pairs that the knowledge keeps apart are left to objections.hpp.
std::vector<MissingEdge> missing_edges(const Problem& problem, const Graph& member);

}  // namespace sepset
