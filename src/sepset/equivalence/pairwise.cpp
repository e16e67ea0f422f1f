#include "sepset/equivalence/pairwise.hpp"

#include "sepset/equivalence/separator.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {

PairwiseStatements::PairwiseStatements(const Graph& graph, GraphClass family, Nodes past)
    : graph_(graph),
      is_chain_(is_chain_class(family)),
      past_(past.begin(), past.end()),
      reach_(graph.size()) {
  if (!is_chain_) return;
  rank_ = strong_components(graph,
                            [&](Node v, std::size_t i) { return !kToParents(graph.links(v)[i]); });
  line_component_ = components(graph, kToNeighbours);
}

bool PairwiseStatements::is_subject(Node a, Node b) const {
  if (contains(past_, a) != contains(past_, b)) return contains(past_, b);
  return is_chain_ && rank_[a] != rank_[b] ? rank_[a] > rank_[b] : a < b;
}

Statement PairwiseStatements::of(Node a, Node b) {
  if (!is_subject(a, b)) std::swap(a, b);
  if (!is_chain_) {
    return {a, b,
            without(without(to_set(reach_.from(graph_, std::array{a, b}, kToAnteriors)), a), b)};
  }
  NodeSet given = graph_.parents(a);
  if (line_component_[a] == line_component_[b]) {
    for (const Node n : graph_.neighbours(a)) {
      const NodeSet above = graph_.parents(n);
      given.insert(given.end(), above.begin(), above.end());
      given.push_back(n);
    }
  }
  return {a, b, to_set(std::move(given))};
}

// From y, a path could go on through the past to any node. From x, the set closes each way there.
NodeSet PairwiseStatements::short_separator(Node a, Node b) {
  Statement statement = of(a, b);
  if (past_.empty()) return trimmed(graph_, std::move(statement)).given;
  const std::vector<bool> reached = connected_to(graph_, statement.x, statement.given);
  std::erase_if(statement.given, [&](Node v) { return !reached[v]; });
  return statement.given;
}

bool PairwiseStatements::any(const std::function<bool(const Statement&)>& visit) {
  for (Node a = 0; a < graph_.size(); ++a) {
    for (const bool lined : {false, true}) {
      throw_if_cancelled();
      Statement statement{kNoNode, kNoNode, {}};  // in a chain graph, one set serves each b
      for (Node b = 0; b < graph_.size(); ++b) {
        if (lined != (is_chain_ && line_component_[a] == line_component_[b])) continue;
        if (!is_subject(a, b) || graph_.adjacent(a, b)) continue;
        if (!is_chain_ || statement.x == kNoNode) statement = of(a, b);
        statement.y = b;
        if (visit(statement)) return true;
      }
    }
  }
  return false;
}

bool holds_given_past(const Graph& graph, const Statement& statement, Nodes past) {
  const NodeSet open = subtract(past, statement.given);
  const auto meets_past = [&](Node v) {
    return contains(open, v) || !separated(graph, Nodes(&v, 1), open, statement.given);
  };
  return holds(graph, statement) &&
         (open.empty() || !meets_past(statement.x) || !meets_past(statement.y));
}

void for_each_elementary(const Graph& graph, const std::function<void(const Statement&)>& visit) {
  if (graph.size() > kMostElementaryNodes) {
    fail(
        "listing every separation is limited to {} nodes, and the graph has {}; the pairwise "
        "statements imply all the others",
        kMostElementaryNodes, graph.size());
  }
  for (Node x = 0; x + 1 < graph.size(); ++x) {
    const NodeSet others = without(all_nodes(graph.size()), x);
    for (std::size_t size = 0; size < others.size(); ++size) {
      any_subset(others, size, [&](Nodes given) {
        const std::vector<bool> connected = connected_to(graph, x, given);
        for (Node y = x + 1; y < graph.size(); ++y) {
          if (!connected[y] && !contains(given, y)) visit({x, y, {given.begin(), given.end()}});
        }
        return false;
      });
    }
  }
}

}  // namespace sepset
