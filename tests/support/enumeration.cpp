#include "support/enumeration.hpp"

namespace sepset {
namespace {

// Both searches settle one node's edges to the earlier nodes at a time. Every class contains the
// induced subgraphs of its graphs, so they turn back as soon as the settled part is outside it.

void extend_graph(GraphClass family, const Names& names, std::vector<Edge>& edges, Node a, Node b,
                  const std::function<void(const Graph&)>& visit) {
  if (a == b) {
    const Graph graph(names, edges);
    if (!belongs_to(graph, family)) return;
    if (b + 1 == names.size()) return visit(graph);
    return extend_graph(family, names, edges, 0, b + 1, visit);
  }
  const auto next = [&] { extend_graph(family, names, edges, a + 1, b, visit); };
  next();
  for (const Ends ends : edge_types(family)) {
    edges.push_back({a, b, ends});
    next();
    if (family == GraphClass::admg && ends != kBidirected) {
      edges.push_back({a, b, kBidirected});
      next();
      edges.pop_back();
    }
    edges.pop_back();
  }
}

class MemberBacktracking {
 public:
  using Found = std::function<bool(const Graph&)>;

  // Only members with the `forced` edge are found. Nodes near it come first, as a conflict will.
  MemberBacktracking(const Graph& graph, GraphClass family, std::optional<Edge> forced)
      : graph_(graph), family_(family), forced_(forced), member_(graph.names()) {
    std::vector<Node> order;
    const auto add = [&](Node v) {
      if (std::find(order.begin(), order.end(), v) != order.end()) return;
      for (const Node u : order) {
        if (graph.adjacent(u, v)) pairs_.emplace_back(u, v);
      }
      order.push_back(v);
    };
    if (forced) add(forced->from), add(forced->to);
    for (std::size_t i = 0; i < graph.names().all().size(); ++i) {
      for (Node v = 0; order.size() == i; ++v) add(v);
      for (const Node v : graph.adjacents(order[i])) add(v);
    }
  }

  // Calls found(member) until one returns true.
  bool run(const Found& found, std::size_t i = 0) {
    if (i == pairs_.size()) return found(member_);
    const auto [a, b] = pairs_[i];
    const bool settles_node = i + 1 == pairs_.size() || pairs_[i + 1].second != b;
    for (const Ends ends : edge_types(family_)) {
      if (i == 0 && forced_ && ends != forced_->ends) continue;
      if (!keeps_triplexes(a, b, ends) || !keeps_triplexes(b, a, ends.reversed())) continue;
      member_.set(a, b, ends);
      if ((!settles_node || belongs_to(member_, family_)) && run(found, i + 1)) return true;
      member_.set(a, b, std::nullopt);
    }
    return false;
  }

 private:
  bool keeps_triplexes(Node middle, Node other, Ends ends) const {
    const auto original = [&](Node v) {
      return graph_.links(middle)[graph_.position(middle, v)].ends;
    };
    const auto links = member_.links(middle);
    return std::all_of(links.begin(), links.end(), [&](const Link& link) {
      return graph_.adjacent(link.node, other) ||
             is_triplex(link.ends, ends) == is_triplex(original(link.node), original(other));
    });
  }

  const Graph& graph_;
  GraphClass family_;
  std::optional<Edge> forced_;
  Graph member_;
  std::vector<std::pair<Node, Node>> pairs_;
};

}  // namespace

void for_each_graph(GraphClass family, Node nodes, const std::function<void(const Graph&)>& visit) {
  std::vector<Edge> edges;
  extend_graph(family, Names::numbered(nodes), edges, 0, 0, visit);
}

std::map<SeparationKey, std::vector<Graph>> equivalence_classes(GraphClass family, Node nodes) {
  std::map<SeparationKey, std::vector<Graph>> classes;
  for_each_graph(family, nodes,
                 [&](const Graph& graph) { classes[separation_key(graph)].push_back(graph); });
  return classes;
}

std::vector<Graph> enumerated_members(const Graph& graph, GraphClass family) {
  std::vector<Graph> members;
  MemberBacktracking(graph, family, std::nullopt).run([&](const Graph& member) {
    members.push_back(member);
    return false;
  });
  return members;
}

Graph essential_of_members(const std::vector<Graph>& members) {
  const auto mark_at = [&](Node a, Node b) {
    Mark mark = Mark::tail;
    for (const Graph& member : members) {
      const auto ends = member.ends(a, b);
      if (ends == kArrow) return Mark::tail;
      if (ends != kLine) mark = Mark::head;
    }
    return mark;
  };
  std::vector<Edge> edges = members.at(0).edges();
  for (Edge& edge : edges) edge.ends = {mark_at(edge.from, edge.to), mark_at(edge.to, edge.from)};
  return Graph(members[0].names(), edges);
}

Graph enumerated_essential(const Graph& graph, GraphClass family) {
  require_class(graph, family);
  std::vector<Graph> members{graph};
  for (const Edge& edge : graph.edges()) {
    for (const Ends ends : edge_types(family)) {
      const auto has_it = [&](const Graph& member) {
        return member.ends(edge.from, edge.to) == ends;
      };
      if (std::any_of(members.begin(), members.end(), has_it)) continue;
      MemberBacktracking(graph, family, Edge{edge.from, edge.to, ends})
          .run([&](const Graph& member) {
            members.push_back(member);
            return true;
          });
    }
  }
  return essential_of_members(members);
}

}  // namespace sepset
