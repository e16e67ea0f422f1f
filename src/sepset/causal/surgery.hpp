// The graphs of the do-calculus (Pearl 1995): an ADMG less the edges at some nodes. O(n + m).
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// What remains between these nodes and the others are the back-door paths.
inline Graph without_arrows_from(const Graph& admg, Nodes nodes) {
  std::vector<Edge> edges = admg.edges();
  std::erase_if(
      edges, [&](const Edge& edge) { return edge.ends == kArrow && contains(nodes, edge.from); });
  return Graph(admg.names(), edges);
}

}  // namespace sepset
