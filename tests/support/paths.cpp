#include "support/paths.hpp"

namespace sepset {
namespace {

using NodeMask = std::uint32_t;

constexpr NodeMask bit_of(Node v) { return NodeMask{1} << v; }

class PathRules {
 public:
  explicit PathRules(const Graph& graph)
      : graph_(graph), parents_(graph.size()), descendants_(graph.size()) {
    for (Node round = 0; round < graph.size(); ++round) {
      for (Node v = 0; v < graph.size(); ++v) {
        descendants_[v] |= bit_of(v);
        for (const Link& link : graph.links(v)) {
          if (link.ends == kArrow) descendants_[v] |= descendants_[link.node];
          if (link.ends == kBackArrow) parents_[v] |= bit_of(link.node);
          if (link.ends == kBidirected) has_spouse_ |= bit_of(v);
        }
      }
    }
  }

  // Whether the node between two consecutive edges leaves a path open.
  bool passes(const Edge& in, const Edge& out, NodeMask given) const {
    const Node v = in.to;
    const int heads = (in.ends.far == Mark::head ? 1 : 0) + (out.ends.near == Mark::head ? 1 : 0);
    const int lines = (in.ends == kLine ? 1 : 0) + (out.ends == kLine ? 1 : 0);
    if (heads > 0 && heads + lines == 2) return (descendants_[v] & given) != 0;
    if ((given & bit_of(v)) == 0) return true;
    return lines == 2 && ((has_spouse_ & bit_of(v)) != 0 || (parents_[v] & ~given) != 0);
  }

  // Whether some open path to y continues this edge and avoids the nodes already used.
  bool leads_to(Node y, const Edge& last, NodeMask used, NodeMask given) const {
    if (last.to == y) return true;
    for (const Link& link : graph_.links(last.to)) {
      const Edge next{last.to, link.node, link.ends};
      if ((used & bit_of(link.node)) == 0 && passes(last, next, given) &&
          leads_to(y, next, used | bit_of(link.node), given)) {
        return true;
      }
    }
    return false;
  }

  bool separates(Node x, Node y, NodeMask given) const {
    const auto links = graph_.links(x);
    return std::none_of(links.begin(), links.end(), [&](const Link& link) {
      return leads_to(y, {x, link.node, link.ends}, bit_of(x) | bit_of(link.node), given);
    });
  }

 private:
  const Graph& graph_;
  std::vector<NodeMask> parents_;
  std::vector<NodeMask> descendants_;
  NodeMask has_spouse_ = 0;
};

template <class Visit>
void for_each_statement_mask(Node nodes, Visit&& visit) {
  for (Node x = 0; x < nodes; ++x) {
    for (Node y = x + 1; y < nodes; ++y) {
      for (NodeMask given = 0; given < bit_of(nodes); ++given) {
        if ((given & (bit_of(x) | bit_of(y))) == 0) visit(x, y, given);
      }
    }
  }
}

}  // namespace

bool is_walk(const Graph& graph, const Path& walk) {
  for (std::size_t i = 0; i < walk.size(); ++i) {
    if (i > 0 && walk[i - 1].to != walk[i].from) return false;
    if (!contains(graph.linked(walk[i].from, walk[i].ends), walk[i].to)) return false;
  }
  return !walk.empty();
}

bool is_open_path(const Graph& graph, const Path& path, Nodes given) {
  if (!is_walk(graph, path)) return false;
  NodeMask mask = 0;
  for (const Node v : given) mask |= bit_of(v);
  const PathRules rules(graph);
  NodeMask used = bit_of(path[0].from);
  for (std::size_t i = 0; i < path.size(); ++i) {
    if ((used & bit_of(path[i].to)) != 0) return false;
    if (i > 0 && !rules.passes(path[i - 1], path[i], mask)) return false;
    used |= bit_of(path[i].to);
  }
  return true;
}

std::vector<Statement> every_statement(Node nodes) {
  std::vector<Statement> statements;
  for_each_statement_mask(nodes, [&](Node x, Node y, NodeMask mask) {
    NodeSet given = all_nodes(nodes);
    std::erase_if(given, [&](Node v) { return (mask & bit_of(v)) == 0; });
    statements.push_back({x, y, given});
  });
  return statements;
}

SeparationKey separation_key(const Graph& graph) {
  const PathRules rules(graph);
  SeparationKey key;
  for_each_statement_mask(graph.size(), [&](Node x, Node y, NodeMask given) {
    key.push_back(rules.separates(x, y, given));
  });
  return key;
}

}  // namespace sepset
