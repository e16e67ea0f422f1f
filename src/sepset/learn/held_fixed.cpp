#include "sepset/learn/held_fixed.hpp"

namespace sepset {
namespace {

NodeSet linked_by(const Graph& graph, Node v, bool head_at_v) {
  NodeSet nodes;
  for (const auto& [w, ends] : graph.links(v)) {
    if (ends.far != Mark::head && (ends.near == Mark::head) == head_at_v) nodes.push_back(w);
  }
  return nodes;
}

NodeSet around_edge(const Graph& graph, const Edge& edge) {
  const auto [a, b, ends] = edge;
  const bool head_at_a = ends.near == Mark::head;
  const bool head_at_b = ends.far == Mark::head;
  if (head_at_a != head_at_b) return linked_by(graph, head_at_b ? b : a, true);
  NodeSet parents = unite(linked_by(graph, a, true), linked_by(graph, b, true));
  if (head_at_a) return parents;
  return unite(parents, unite(linked_by(graph, a, false), linked_by(graph, b, false)));
}

}  // namespace

NodeSet held_fixed(const Graph& graph, const Edge& edge) {
  return without(without(around_edge(graph, edge), edge.from), edge.to);
}

}  // namespace sepset
