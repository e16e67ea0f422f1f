// A graph with the same adjacencies and other types of edges, in linear time.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// Each edge, seen from its lower node, gets the type `type_of(edge)`.
template <class TypeOf>
Graph retyped(const Graph& graph, TypeOf&& type_of) {
  std::size_t ends = 0;
  for (Node v = 0; v < graph.size(); ++v) ends += graph.links(v).size();
  std::vector<Edge> edges;  // in an order that leaves the new graph nothing to sort
  edges.reserve(ends / 2);
  for (Node v = 0; v < graph.size(); ++v) {
    for (const Link& link : graph.links(v)) {
      if (link.node >= v) edges.push_back({v, link.node, type_of(Edge{v, link.node, link.ends})});
    }
  }
  return Graph(graph.names(), edges);
}

}  // namespace sepset
