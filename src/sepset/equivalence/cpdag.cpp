#include "sepset/equivalence/cpdag.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/graph/link_finder.hpp"
#include "sepset/graph/retyped.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Each node's component in the CPDAG of the DAG that directs every edge to the higher rank.
std::vector<Node> reversible_components(const Graph& skeleton, Nodes rank) {
  std::vector<Node> order(skeleton.size());
  for (Node v = 0; v < skeleton.size(); ++v) order[rank[v]] = v;
  std::vector<Node> component = all_nodes(skeleton.size());
  std::vector<std::size_t> compelled(skeleton.size());  // the number of such parents
  std::vector<Node> room;
  for (const Node y : order) {
    throw_if_cancelled();
    const Nodes parents = earlier_adjacents(skeleton, y, rank, room);
    if (parents.empty()) continue;
    Node last = 0;
    for (const Node v : parents) last = std::max(last, rank[v]);
    const Node x = order[last];
    compelled[y] =
        std::ranges::count_if(parents, [&](Node v) { return component[v] != component[x]; });
    LinkFinder of_x(skeleton, x);
    if (compelled[y] == compelled[x] &&
        std::ranges::all_of(parents, [&](Node v) { return v == x || of_x.find(v); })) {
      component[y] = component[x];
    } else {
      compelled[y] = parents.size();
    }
  }
  return component;
}

}  // namespace

Graph cpdag_of(const Graph& dag) {
  const std::vector<Node> component = reversible_components(dag, topological_ranks(dag));
  return retyped(dag, [&](const Edge& edge) {
    return component[edge.from] == component[edge.to] ? kLine : edge.ends;
  });
}

bool is_cpdag(const Graph& graph, Nodes turns) {
  const std::vector<Node> component = reversible_components(graph, turns);
  for (Node v = 0; v < graph.size(); ++v) {
    for (const auto& [w, ends] : graph.links(v)) {
      const Ends directed = turns[v] < turns[w] ? kArrow : kBackArrow;
      if (w == v || ends != (component[v] == component[w] ? kLine : directed)) return false;
    }
  }
  return true;
}

}  // namespace sepset
