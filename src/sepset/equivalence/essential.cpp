#include "sepset/equivalence/essential.hpp"

#include <map>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/cpdag.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// Leaves with the same edge to one node get the same marks, and two of them settle all that more
// would. This pairs each further leaf with the first, so that a star costs no more than its size.
std::vector<std::pair<Node, Node>> surplus_leaves(const Graph& graph) {
  std::vector<std::pair<Node, Node>> surplus;
  for (Node hub = 0; hub < graph.size(); ++hub) {
    if (graph.links(hub).size() <= 2) continue;
    std::map<Ends, NodeSet> leaves;
    for (const auto& [v, ends] : graph.links(hub)) {
      if (graph.links(v).size() == 1) leaves[ends].push_back(v);
    }
    for (const auto& [ends, twins] : leaves) {
      for (std::size_t i = 2; i < twins.size(); ++i) surplus.emplace_back(twins[i], twins[0]);
    }
  }
  return surplus;
}

// What `orient` gives for a graph's own verdicts, with the rules run without its surplus leaves.
Graph orient_own(const Graph& member, const TriplexVerdict& verdict, GraphClass family) {
  const auto surplus = surplus_leaves(member);
  if (surplus.empty()) return orient(member, verdict, family);
  std::vector<bool> is_surplus(member.size());
  for (const auto& [leaf, twin] : surplus) is_surplus[leaf] = true;
  std::vector<Edge> edges = member.edges();
  std::erase_if(edges,
                [&](const Edge& edge) { return is_surplus[edge.from] || is_surplus[edge.to]; });
  const Graph rest = orient(Graph(member.names(), edges), verdict, family);
  edges = rest.edges();
  for (const auto& [leaf, twin] : surplus) {
    edges.push_back({leaf, rest.links(twin)[0].node, rest.links(twin)[0].ends});
  }
  return Graph(member.names(), edges);
}

// The essential graph is a member for `mamp` and `amp`; the others have its lines made arrows.
std::optional<Graph> candidate_member(const Graph& oriented, GraphClass family) {
  if (family == GraphClass::mag) return mag_of(oriented);
  std::optional<Graph> member = traits_of(family).has_lines ? oriented : extend_lines(oriented);
  if (member && !belongs_to(*member, family)) return std::nullopt;
  return member;
}

}  // namespace

Graph essential_of(const Graph& member, GraphClass family) {
  // A DAG has the same essential graph in every chain class.
  if (is_chain_class(family) && belongs_to(member, GraphClass::dag)) return cpdag_of(member);
  return orient_own(member, is_chain_class(family) ? triplexes_of(member) : colliders_of(member),
                    family);
}

Graph pag_of_chain_graph(const Graph& graph, GraphClass family) {
  PairwiseStatements statements(graph, family);
  const auto is_collider = [&](Node a, Node b, Node c) {
    return !contains(statements.of(a, c).given, b);
  };
  return orient_own(graph, is_collider, GraphClass::mag);
}

std::optional<Pair> differing_adjacency(const Graph& g, const Graph& h) {
  for (Node v = 0; v < g.size(); ++v) {
    for (const auto& [one, other] : {std::pair{&g, &h}, std::pair{&h, &g}}) {
      for (const Link& link : one->links(v)) {
        if (!other->adjacent(v, link.node)) return pair_of(v, link.node);
      }
    }
  }
  return std::nullopt;
}

std::optional<Pair> differing_triplex(const Graph& g, const Graph& h) {
  // The edges at a node fall into a few groups by their types in both graphs. Where two groups make
  // a triplex in one graph only, all their pairs must be adjacent.
  struct Typed {
    std::pair<Ends, Ends> types;
    Node node;
  };
  std::vector<Typed> edges;
  for (Node b = 0; b < g.size(); ++b) {
    edges.clear();
    for (std::size_t i = 0; i < g.links(b).size(); ++i) {
      edges.push_back({{g.links(b)[i].ends, h.links(b)[i].ends}, g.links(b)[i].node});
    }
    const auto by_types = [](const Typed& x, const Typed& y) { return x.types < y.types; };
    std::sort(edges.begin(), edges.end(), by_types);
    for (auto a = edges.begin(); a != edges.end(); ++a) {
      throw_if_cancelled();
      for (auto c = a + 1; c != edges.end();) {
        if (is_triplex(a->types.first, c->types.first) ==
            is_triplex(a->types.second, c->types.second)) {
          c = std::upper_bound(c, edges.end(), *c, by_types);
        } else if (g.adjacent(a->node, c->node)) {
          ++c;
        } else {
          return pair_of(a->node, c->node);
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<Graph> member_of(const Graph& oriented, const TriplexVerdict& is_triplex_verdict,
                               GraphClass family) {
  std::optional<Graph> member = candidate_member(oriented, family);
  bool agrees = member.has_value();
  for (Node v = 0; agrees && v < oriented.size(); ++v) {
    for_each_unshielded(*member, v, [&](const Link& a, Node b, const Link& c) {
      agrees = agrees && is_triplex(a.ends, c.ends) == is_triplex_verdict(a.node, b, c.node);
    });
  }
  return agrees ? member : std::nullopt;
}

std::optional<Graph> triplex_equivalent(const Graph& graph, GraphClass family) {
  std::optional<Graph> member = candidate_member(essential_of(graph, family), family);
  if (member && differing_triplex(*member, graph)) return std::nullopt;
  return member;
}

std::optional<std::string> why_not_essential(const Graph& graph, GraphClass family) {
  if (family == GraphClass::mag) return why_not_pag(graph);
  const bool has_spouses = traits_of(family).has_bidirected;
  if (auto violation = find_violation(graph, has_spouses ? GraphClass::mamp : GraphClass::amp)) {
    return "it has " + violation->reason;
  }
  if (!triplex_equivalent(graph, family)) return "no graph of the class has its triplexes";
  const Graph essential = essential_of(graph, family);
  for (const Edge& edge : graph.edges()) {
    if (essential.ends(edge.from, edge.to) != edge.ends) {
      return fmt::format("its own triplexes do not give {}", graph.describe(edge));
    }
  }
  return std::nullopt;
}

bool reads_as_essential(const Graph& graph, GraphClass family) {
  return !belongs_to(graph, family) || !why_not_essential(graph, family);
}

}  // namespace sepset
