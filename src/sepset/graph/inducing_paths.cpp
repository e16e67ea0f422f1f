#include "sepset/graph/inducing_paths.hpp"

#include <array>

#include "sepset/graph/traversal.hpp"

namespace sepset {

bool any_inducing_pair(const Graph& ancestral, const std::function<bool(Node, Node)>& visit) {
  const Graph& graph = ancestral;
  Reach above_a(graph.size());
  Reach above_b(graph.size());
  Reach district(graph.size());
  Marker tried(graph.size());
  // Inner nodes have two spouses and a child. Most nodes have no such spouse, and are skipped.
  std::vector<bool> inner(graph.size());
  std::vector<bool> outer(graph.size());
  for (Node v = 0; v < graph.size(); ++v) {
    const auto links = graph.links(v);
    inner[v] = std::count_if(links.begin(), links.end(), kToSpouses) >= 2 &&
               std::any_of(links.begin(), links.end(), kToChildren);
    for (const Link& link : links) {
      if (inner[v] && kToSpouses(link)) outer[link.node] = true;
    }
  }
  // Two inner nodes are spouses, since a single one would be an ancestor of its own spouse.
  const auto continues = [&](Node v) {
    const auto links = graph.links(v);
    return inner[v] && std::any_of(links.begin(), links.end(), [&](const Link& link) {
             return kToSpouses(link) && inner[link.node];
           });
  };
  for (Node a = 0; a < graph.size(); ++a) {
    const auto links = graph.links(a);
    if (!outer[a] || std::none_of(links.begin(), links.end(), [&](const Link& link) {
          return kToSpouses(link) && continues(link.node);
        })) {
      continue;
    }
    tried.clear();
    for (const Node last : above_a.from(graph, a, kToParents)) {
      if (last == a || !inner[last]) continue;
      for (const Link& end : graph.links(last)) {
        const Node b = end.node;
        if (!kToSpouses(end) || b < a || !tried.add(b) || graph.adjacent(a, b)) continue;
        above_b.from(graph, b, kToParents);
        district.from(graph, a, [&](const Link& link) {
          return kToSpouses(link) && (above_a.has(link.node) || above_b.has(link.node));
        });
        if (district.has(b) && visit(a, b)) return true;
      }
    }
  }
  return false;
}

Path inducing_path(const Graph& ancestral, Node a, Node b) {
  const NodeSet above = ancestors(ancestral, std::array{a, b});
  return shortest_path(ancestral, a, b, [&](const Link& link) {
    return kToSpouses(link) && contains(above, link.node);
  });
}

Graph maximal_completion(const Graph& ancestral) {
  Graph mag = ancestral;
  any_inducing_pair(ancestral, [&](Node a, Node b) {
    mag.set(a, b, kBidirected);
    return false;
  });
  return mag;
}

}  // namespace sepset
