#include "sepset/learn/paper_search.hpp"

#include "sepset/learn/stable_adjacencies.hpp"

namespace sepset {

Adjacencies paper_adjacencies(const Problem& problem, Nodes order) {
  Adjacencies found = StableAdjacencies(problem).result();  // level 0 has no order
  const Graph& skeleton = found.skeleton;
  std::vector<std::size_t> column(skeleton.size());
  for (std::size_t i = 0; i < order.size(); ++i) column[order[i]] = i;
  const auto in_order = [&](std::vector<Node> nodes) {
    std::sort(nodes.begin(), nodes.end(), [&](Node a, Node b) { return column[a] < column[b]; });
    return nodes;
  };
  const bool two_steps = problem.family == GraphClass::mamp || problem.family == GraphClass::amp;
  const auto candidates = [&](Node a, Node b) {
    NodeSet nodes = skeleton.adjacents(a);
    if (two_steps) {
      for (const Link& link : skeleton.links(a))
        nodes = unite(nodes, skeleton.adjacents(link.node));
    }
    return in_order(without(without(std::move(nodes), a), b));
  };
  bool any_tried = true;
  for (std::size_t level = 1; any_tried && level <= problem.max_depth; ++level) {
    any_tried = false;
    const std::string stage = fmt::format("testing sets of {}", level);
    for (const Node a : order) {
      problem.context.progress(stage, column[a], order.size());
      for (const Node b : in_order(skeleton.adjacents(a))) {
        if (problem.context.should_stop()) return found;
        if (!problem.may_part(a, b)) continue;
        any_subset(candidates(a, b), level, [&](Nodes given) {
          any_tried = true;
          if (!problem.accepts_independence(problem.test.test(a, b, given))) {
            return problem.context.should_stop();
          }
          found.remove(a, b, to_set({given.begin(), given.end()}));
          return true;
        });
      }
    }
  }
  return found;
}

}  // namespace sepset
