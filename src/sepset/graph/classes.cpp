#include "sepset/graph/classes.hpp"

#include "sepset/graph/inducing_paths.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

using Finding = std::optional<Violation>;

Violation violation(const Graph& graph, std::string_view what, Path path) {
  constexpr std::size_t kShown = 60;
  const std::string shown =
      path.size() <= kShown ? graph.describe(path)
                            : graph.describe(Path(path.begin(), path.begin() + kShown)) + " ...";
  return {fmt::format("{}: {}", what, shown), std::move(path)};
}

// The cycle that starts with this edge and returns over the links that pass.
Path cycle_through(const Graph& graph, const Edge& edge, const LinkFilter& follow) {
  Path cycle = shortest_path(graph, edge.to, edge.from, follow);
  cycle.insert(cycle.begin(), edge);
  return cycle;
}

Finding foreign_edge(const Graph& graph, GraphClass family) {
  const std::vector<Ends> types = edge_types(family);
  for (Node v = 0; v < graph.size(); ++v) {
    const Link* before = nullptr;
    for (const Link& link : graph.links(v)) {
      const Edge edge{v, link.node, link.ends};
      if (link.node == v) return violation(graph, "an edge from a node to itself", {edge});
      if (std::find(types.begin(), types.end(), link.ends) == types.end()) {
        return violation(graph, "an edge of a type that the class lacks", {edge.canonical()});
      }
      // An ADMG may have both -> and <->; its opposite arrows are found as a cycle.
      if (before != nullptr && before->node == link.node && family != GraphClass::admg) {
        return violation(graph, "two edges on one pair",
                         {edge, {link.node, v, before->ends.reversed()}});
      }
      before = &link;
    }
  }
  return std::nullopt;
}

// An arrow inside a strong component of the links that pass.
Finding arrow_on_cycle(const Graph& graph, std::span<const Node> component, std::string_view what,
                       const LinkFilter& follow) {
  for (Node v = 0; v < graph.size(); ++v) {
    for (const Link& link : graph.links(v)) {
      if (link.ends == kArrow && component[v] == component[link.node]) {
        return violation(graph, what, cycle_through(graph, {v, link.node, kArrow}, follow));
      }
    }
  }
  return std::nullopt;
}

Finding semidirected_cycle(const Graph& graph) {
  const auto forwards = [](const Link& link) { return link.ends != kBackArrow; };
  const auto component =
      strong_components(graph, [&](Node v, std::size_t i) { return forwards(graph.links(v)[i]); });
  return arrow_on_cycle(graph, component, "a semidirected cycle (C1)", forwards);
}

Finding spouses_joined_by_lines(const Graph& graph) {
  const std::vector<Node> component = components(graph, kToNeighbours);
  for (Node v = 0; v < graph.size(); ++v) {
    for (const Link& link : graph.links(v)) {
      if (link.ends == kBidirected && component[v] == component[link.node]) {
        return violation(graph, "a cycle of one <-> and otherwise -- edges (C2)",
                         cycle_through(graph, {v, link.node, kBidirected}, kToNeighbours));
      }
    }
  }
  return std::nullopt;
}

Finding unjoined_neighbours(const Graph& graph) {
  for (Node v = 0; v < graph.size(); ++v) {
    const NodeSet spouses = graph.spouses(v);
    if (spouses.empty()) continue;
    const NodeSet neighbours = graph.neighbours(v);
    for (const Node a : neighbours) {
      throw_if_cancelled();
      for (const Node c : neighbours) {
        if (a >= c || graph.ends(a, c) == kLine) continue;
        return violation(graph,
                         fmt::format("{} has the spouse {}, but two of its neighbours are not "
                                     "joined by -- (C3)",
                                     graph.names()[v], graph.names()[spouses[0]]),
                         {{a, v, kLine}, {v, c, kLine}});
      }
    }
  }
  return std::nullopt;
}

Finding head_at_line(const Graph& graph) {
  for (Node v = 0; v < graph.size(); ++v) {
    const auto links = graph.links(v);
    const auto line = std::find_if(links.begin(), links.end(), kToNeighbours);
    if (line == links.end()) continue;
    for (const Link& link : links) {
      if (link.ends.near != Mark::head) continue;
      return violation(graph, "an arrowhead at a node that has a -- edge",
                       {{link.node, v, link.ends.reversed()}, {v, line->node, kLine}});
    }
  }
  return std::nullopt;
}

// The most arrows on a directed path from each node. The ranks must all differ.
std::vector<Node> heights(const Graph& graph, std::span<const Node> rank) {
  std::vector<Node> last_first(graph.size());
  for (Node v = 0; v < graph.size(); ++v) last_first[graph.size() - 1 - rank[v]] = v;
  std::vector<Node> height(graph.size());
  for (const Node v : last_first) {
    for (const Link& link : graph.links(v)) {
      if (kToChildren(link)) height[v] = std::max(height[v], height[link.node] + 1);
    }
  }
  return height;
}

// An ancestor has a lower rank and a greater height, which rules most spouses out at once.
Finding ancestor_of_spouse(const Graph& graph, std::span<const Node> rank) {
  const std::vector<Node> height = heights(graph, rank);
  Reach reach(graph.size());
  for (Node v = 0; v < graph.size(); ++v) {
    Node lowest = rank[v];
    Node highest = height[v];
    for (const auto& [w, ends] : graph.links(v)) {
      if (ends != kBidirected || rank[w] > rank[v] || height[w] <= height[v]) continue;
      lowest = std::min(lowest, rank[w]);
      highest = std::max(highest, height[w]);
    }
    if (lowest == rank[v]) continue;
    reach.from(graph, v, [&](const Link& link) {
      return kToParents(link) && rank[link.node] >= lowest && height[link.node] <= highest;
    });
    for (const Link& link : graph.links(v)) {
      if (link.ends != kBidirected || !reach.has(link.node)) continue;
      return violation(graph, "a node is an ancestor of its spouse",
                       cycle_through(graph, {v, link.node, kBidirected}, kToChildren));
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Ends> edge_types(GraphClass family) {
  std::vector<Ends> types{kArrow, kBackArrow};
  if (traits_of(family).has_bidirected) types.push_back(kBidirected);
  if (traits_of(family).has_lines) types.push_back(kLine);
  return types;
}

std::optional<Violation> find_violation(const Graph& graph, GraphClass family) {
  if (Finding found = foreign_edge(graph, family)) return found;
  if (is_chain_class(family) && family != GraphClass::dag) {
    if (Finding found = semidirected_cycle(graph)) return found;
    if (family != GraphClass::mamp) return std::nullopt;
    if (Finding found = spouses_joined_by_lines(graph)) return found;
    return unjoined_neighbours(graph);
  }
  const std::vector<Node> rank = topological_ranks(graph);
  if (Finding found = arrow_on_cycle(graph, rank, "a directed cycle", kToChildren)) return found;
  if (family == GraphClass::dag || family == GraphClass::admg) return std::nullopt;
  if (Finding found = head_at_line(graph)) return found;
  if (Finding found = ancestor_of_spouse(graph, rank)) return found;
  if (family == GraphClass::ancestral) return std::nullopt;
  Finding found;
  any_inducing_pair(graph, [&](Node a, Node b) {
    found = violation(graph,
                      fmt::format("{} and {} are not adjacent, yet no set separates them, because "
                                  "of an inducing path",
                                  graph.names()[a], graph.names()[b]),
                      inducing_path(graph, a, b));
    return true;
  });
  return found;
}

void require_class(const Graph& graph, GraphClass family) {
  if (const Finding found = find_violation(graph, family)) {
    fail("the graph is not of class {}: {}", kGraphClasses(family), found->reason);
  }
}

std::vector<GraphClass> classes_of(const Graph& graph) {
  std::vector<GraphClass> classes;
  for (const ClassTraits& traits : kClassTraits) {
    if (belongs_to(graph, traits.value)) classes.push_back(traits.value);
  }
  return classes;
}

}  // namespace sepset
