#include "sepset/learn/constraint/possible_d_sep.hpp"

#include <set>

#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Circles, with a head at b on the edge a, b where b is known to be no ancestor of a or of
// selection: adding b to a separator of a and some c makes those two dependent.
Graph known_heads(const Problem& problem, const Adjacencies& found) {
  std::vector<std::vector<Node>> heads(found.skeleton.size());
  problem.context.parallel_for(heads.size(), [&](std::size_t v, int) {
    if (problem.context.should_stop()) return;
    for_each_unshielded(found.skeleton, static_cast<Node>(v), [&](Link a, Node b, Link c) {
      const NodeSet& given = found.separator(a.node, c.node);
      if (contains(given, b) || given.size() >= problem.max_depth) return;
      const TestResult result = problem.test.test(a.node, c.node, with(given, b));
      if (result.testable && !problem.accepts_independence(result))
        heads[b].insert(heads[b].end(), {a.node, c.node});
    });
  });
  Graph marks = found.skeleton.skeleton(kCircles);
  for (Node b = 0; b < marks.size(); ++b) {
    for (const Node a : heads[b])
      marks.set(b, a, Ends{Mark::head, marks.ends(b, a).value_or(kCircles).far});
  }
  return marks;
}

std::optional<NodeSet> find_wide_separator(const Problem& problem, const Adjacencies& found,
                                           const Graph& marks, Node a, Node b) {
  const Graph& skeleton = found.skeleton;
  const TriplexVerdict is_collider = [&](Node x, Node y, Node z) {
    return found.is_triplex(x, y, z);
  };
  std::array above = {Reach(skeleton.size()), Reach(skeleton.size())};
  const std::array ends = {a, b};
  for (const int side : {0, 1}) {
    const Node own = ends[side];
    const Node other = ends[1 - side];
    above[side].from(marks, own, [&](const Link& link) {
      return link.ends.far != Mark::head && link.node != other;
    });
    const auto links = skeleton.links(other);
    if (std::none_of(links.begin(), links.end(), [&](const Link& spouse) {
          return spouse.node != own && above[side].has(spouse.node) &&
                 (skeleton.adjacent(spouse.node, own) || is_collider(spouse.node, other, own));
        })) {
      return std::nullopt;
    }
  }
  // Ancestors of selection have no head, so a node without any may be one.
  const auto admits = [&](Node v) {
    const auto links = marks.links(v);
    return above[0].has(v) || above[1].has(v) ||
           std::none_of(links.begin(), links.end(),
                        [](const Link& link) { return link.ends.near == Mark::head; });
  };
  const std::array pools = {PossibleDSep(skeleton, is_collider, a, b, admits),
                            PossibleDSep(skeleton, is_collider, b, a, admits)};
  const int side = pools[0].nodes().size() <= pools[1].nodes().size() ? 0 : 1;
  std::optional<NodeSet> separator;
  std::size_t sets = 0;
  pools[side].any_set(problem.max_depth, [&](const NodeSet& given) {
    const bool is_new = std::any_of(given.begin(), given.end(),
                                    [&](Node v) { return !skeleton.adjacent(ends[side], v); });
    if (is_new && problem.accepts_independence(problem.test.test(a, b, given))) separator = given;
    return separator || (++sets >= kMostPossibleDSepSets && !problem.test.is_exact()) ||
           problem.context.should_stop();
  });
  return separator;
}

}  // namespace

PossibleDSep::PossibleDSep(const Graph& skeleton, const TriplexVerdict& is_collider, Node a, Node b,
                           const std::function<bool(Node)>& admits) {
  const auto is_open = [&](Node v) { return v != a && v != b && (!admits || admits(v)); };
  std::vector<std::pair<Node, Node>> steps;
  for (const Link& link : skeleton.links(a)) {
    if (!is_open(link.node)) continue;
    adjacent_.push_back(link.node);
    steps.emplace_back(a, link.node);
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [u, v] = steps[i];
    NodeSet& onward = onward_[v];
    for (const Link& link : skeleton.links(v)) {
      const Node w = link.node;
      if (w == u || contains(onward, w) || !is_open(w) ||
          !(skeleton.adjacent(u, w) || is_collider(u, v, w)))
        continue;
      onward = with(std::move(onward), w);
      steps.emplace_back(v, w);
    }
  }
  for (const auto& [v, onward] : onward_) nodes_.push_back(v);
}

void PossibleDSep::any_set(std::size_t largest,
                           const std::function<bool(const NodeSet&)>& visit) const {
  std::set<NodeSet> level{{}};
  if (visit({})) return;
  for (std::size_t size = 1; size <= largest && !level.empty(); ++size) {
    std::set<NodeSet> next;
    for (const NodeSet& set : level) {
      const auto extend = [&](const NodeSet& nodes) {
        return std::any_of(nodes.begin(), nodes.end(), [&](Node v) {
          if (contains(set, v)) return false;
          const auto [larger, is_new] = next.insert(with(set, v));
          return is_new && visit(*larger);
        });
      };
      if (extend(adjacent_) ||
          std::any_of(set.begin(), set.end(), [&](Node v) { return extend(onward_.at(v)); }))
        return;
    }
    level = std::move(next);
  }
}

void remove_by_possible_d_sep(const Problem& problem, Adjacencies& found) {
  const Graph marks = known_heads(problem, found);
  const std::vector<Edge> edges = found.skeleton.edges();
  std::vector<std::optional<NodeSet>> separators(edges.size());
  problem.context.parallel_for(edges.size(), [&](std::size_t i, int) {
    problem.context.progress("testing distant sets", i, edges.size());
    if (problem.context.should_stop() || !problem.may_part(edges[i].from, edges[i].to)) return;
    separators[i] = find_wide_separator(problem, found, marks, edges[i].from, edges[i].to);
  });
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (const std::optional<NodeSet>& given = separators[i])
      found.remove(edges[i].from, edges[i].to, *given);
  }
}

}  // namespace sepset
