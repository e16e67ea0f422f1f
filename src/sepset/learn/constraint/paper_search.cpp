#include "sepset/learn/constraint/paper_search.hpp"

#include "sepset/learn/constraint/possible_d_sep.hpp"
#include "sepset/learn/constraint/stable_adjacencies.hpp"

namespace sepset {

namespace {

// For each size in turn and each ordered adjacent pair, tries the sets of its candidates.
void remove_in_turn(const Problem& problem, Nodes order,
                    const std::function<std::vector<Node>(Node, Node)>& candidates,
                    Adjacencies& found) {
  bool any_tried = true;
  for (std::size_t level = 1; any_tried && level <= problem.max_depth; ++level) {
    any_tried = false;
    const std::string stage = fmt::format("testing sets of {}", level);
    for (std::size_t i = 0; i < order.size(); ++i) {
      problem.context.progress(stage, i, order.size());
      const Node a = order[i];
      for (const Node b : order) {
        if (!found.skeleton.adjacent(a, b) || !problem.may_part(a, b)) continue;
        if (problem.context.should_stop()) return;
        any_subset(candidates(a, b), level, [&](Nodes given) {
          any_tried = true;
          if (!problem.accepts_independence(problem.test.test(a, b, given)))
            return problem.context.should_stop();
          found.remove(a, b, to_set({given.begin(), given.end()}));
          return true;
        });
      }
    }
  }
}

}  // namespace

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
  remove_in_turn(problem, order, candidates, found);
  if (problem.family != GraphClass::mag || problem.context.should_stop()) return found;
  const Adjacencies first = found;
  const TriplexVerdict is_collider = [&](Node a, Node b, Node c) {
    return first.is_triplex(a, b, c);
  };
  remove_in_turn(
      problem, order,
      [&](Node a, Node b) {
        return in_order(PossibleDSep(first.skeleton, is_collider, a, b).nodes());
      },
      found);
  return found;
}

}  // namespace sepset
