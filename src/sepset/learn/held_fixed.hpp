// The variables that a graph says must be held fixed to measure one of its edges.
//
//   A -> B    B's other parents
//   A <-> B   the parents of both
//   A -- B    the parents and the other neighbours of both
//
// A circle counts as a tail.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// Without the edge's own nodes.
NodeSet held_fixed(const Graph& graph, const Edge& edge);

}  // namespace sepset
