#include "sepset/learn/refine/thinning.hpp"

#include <set>
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/learn/constraint/line_separators.hpp"
#include "sepset/learn/constraint/possible_d_sep.hpp"

namespace sepset {
namespace {

// The sets that one end of an edge tries.
struct Side {
  NodeSet adjacent;
  SecondSteps steps;
  std::size_t pool;
};

Side side_of(const Problem& problem, const Graph& dag, Node a, Node b) {
  if (problem.time().is_past(a)) return {};
  Side side{without(dag.adjacents(a), b), {}, 0};
  NodeSet pool = side.adjacent;
  if (problem.family != GraphClass::dag && problem.family != GraphClass::mvr) {
    for (const Node child : without(dag.linked(a, kArrow), b)) {
      side.steps[child] = subtract(dag.parents(child), with(dag.adjacents(a), a));
      pool = unite(pool, side.steps[child]);
    }
  }
  side.pool = pool.size();
  return side;
}

// Tests the pairwise statements around the removed edges that hold in the member but not in the
// DAG.
bool survives_tests(const Problem& problem, const Graph& dag, const Graph& member,
                    std::span<const ExtraEdge> removed) {
  std::set<Pair> pairs;
  for (const ExtraEdge& edge : removed) {
    const NodeSet near_a = dag.adjacents(edge.a);
    const NodeSet near_b = dag.adjacents(edge.b);
    for (const Node u : with(with(intersect(near_a, near_b), edge.a), edge.b)) {
      for (const Node v : unite(unite(near_a, near_b), dag.adjacents(u))) {
        if (u != v && !member.adjacent(u, v) && !problem.time().both_past(u, v))
          pairs.insert(pair_of(u, v));
      }
    }
  }
  const NodeSet& past = problem.time().past();
  PairwiseStatements statements(member, problem.family, past);
  const double log_level = problem.log_alpha - std::log(static_cast<double>(pairs.size()));
  return std::all_of(pairs.begin(), pairs.end(), [&](const Pair& pair) {
    Statement statement = statements.of(pair.first, pair.second);
    if (!is_chain_class(problem.family))
      statement.given = statements.short_separator(pair.first, pair.second);
    return holds_given_past(dag, statement, past) || statement.given.size() > problem.max_depth ||
           problem.test.test(statement.x, statement.y, statement.given).log_p > log_level;
  });
}

// Edges whose triangles share a node.
std::map<Node, std::vector<ExtraEdge>> group_by_triangles(const Graph& dag,
                                                          std::span<const ExtraEdge> extra) {
  std::vector<Edge> triangles;
  for (const ExtraEdge& edge : extra) {
    for (const Node v : with(intersect(dag.adjacents(edge.a), dag.adjacents(edge.b)), edge.b)) {
      triangles.push_back({edge.a, v, kLine});
    }
  }
  const std::vector<Node> component = components(Graph(dag.names(), triangles), kAnyLink);
  std::map<Node, std::vector<ExtraEdge>> groups;
  for (const ExtraEdge& edge : extra) groups[component[edge.a]].push_back(edge);
  return groups;
}

}  // namespace

std::optional<ExtraEdge> find_separator(const Problem& problem, const Graph& dag,
                                        const ThinningRules& rules, Node a, Node b) {
  const std::array sides = {side_of(problem, dag, a, b), side_of(problem, dag, b, a)};
  const std::size_t largest = std::min(problem.max_depth, std::max(sides[0].pool, sides[1].pool));
  std::optional<ExtraEdge> best;
  std::size_t tests = 0;
  const auto try_set = [&](Nodes given) {
    if (!rules.confirms || rules.confirms(a, b, given)) {
      const TestResult result = problem.test.test(a, b, given);
      const auto log_p = static_cast<float>(result.log_p);
      if (problem.accepts_independence(result) && (!best || log_p > best->log_p))
        best = {a, b, {given.begin(), given.end()}, log_p};
    }
    return (problem.test.is_exact() ? best.has_value() : ++tests >= rules.most_tests) ||
           problem.context.should_stop();
  };
  if (problem.family == GraphClass::mag && problem.test.is_exact()) {
    const auto [from, to] = problem.time().is_past(a) ? std::pair{b, a} : std::pair{a, b};
    PossibleDSep(dag, triplexes_of(dag), from, to).any_set(problem.max_depth, try_set);
    return best;
  }
  for (std::size_t size = 0; size <= largest && !best; ++size) {
    for (std::size_t second = 0; second < std::max<std::size_t>(size, 1); ++second) {
      for (const Side& side : sides) {
        if (any_two_step_set(side.adjacent, side.steps, size, second, try_set)) return best;
      }
    }
  }
  return best;
}

std::vector<ExtraEdge> find_extra_edges(const Problem& problem, const Graph& dag,
                                        const ThinningRules& rules) {
  std::vector<Edge> edges = dag.edges();
  std::erase_if(edges, [&](const Edge& edge) {
    return !problem.may_part(edge.from, edge.to) ||
           (!problem.test.is_exact() &&
            intersect(dag.adjacents(edge.from), dag.adjacents(edge.to)).empty());
  });
  std::vector<std::optional<ExtraEdge>> found(edges.size());
  problem.context.parallel_for(edges.size(), [&](std::size_t i, int) {
    problem.context.progress("testing edges", i, edges.size());
    if (problem.context.should_stop()) return;
    found[i] = find_separator(problem, dag, rules, edges[i].from, edges[i].to);
  });
  std::vector<ExtraEdge> extra;
  for (std::optional<ExtraEdge>& edge : found) {
    if (edge) extra.push_back(std::move(*edge));
  }
  std::stable_sort(extra.begin(), extra.end(),
                   [](const ExtraEdge& x, const ExtraEdge& y) { return x.log_p > y.log_p; });
  return extra;
}

Graph thinned_skeleton(const Graph& dag, std::span<const ExtraEdge> extra) {
  Graph skeleton = dag.skeleton();
  for (const ExtraEdge& edge : extra) skeleton.set(edge.a, edge.b, std::nullopt);
  return skeleton;
}

TriplexVerdict thinned_verdicts(const Graph& dag, std::span<const ExtraEdge> extra) {
  std::map<Pair, NodeSet> separators;
  for (const ExtraEdge& edge : extra) separators[pair_of(edge.a, edge.b)] = edge.given;
  return [&dag, separators = std::move(separators), rank = topological_ranks(dag)](Node a, Node b,
                                                                                   Node c) {
    const auto entry = separators.find(pair_of(a, c));
    return entry == separators.end() ? dag.ends(b, rank[a] > rank[c] ? a : c) != kArrow
                                     : !contains(entry->second, b);
  };
}

Graph remove_while_legal(const Problem& problem, const Graph& dag,
                         std::span<const ExtraEdge> extra) {
  Graph best = dag;
  std::vector<ExtraEdge> removed;
  const auto remove = [&](std::span<const ExtraEdge> edges) {
    if (problem.context.should_stop()) return false;
    std::vector<ExtraEdge> all = removed;
    all.insert(all.end(), edges.begin(), edges.end());
    const TriplexVerdict verdicts = thinned_verdicts(dag, all);
    std::optional<Graph> member = exact_member(problem, thinned_skeleton(dag, all), verdicts);
    if (!member || !survives_tests(problem, dag, *member, edges)) return false;
    best = std::move(*member);
    removed = std::move(all);
    return true;
  };
  if (extra.empty() || remove(extra)) return best;
  for (const auto& [number, edges] : group_by_triangles(dag, extra)) {
    const std::span<const ExtraEdge> group = edges;
    std::size_t taken = group.size();
    while (taken > 0 && !remove(group.first(taken))) --taken;
    for (std::size_t i = taken + 1; i < group.size(); ++i) remove(group.subspan(i, 1));
  }
  return best;
}

}  // namespace sepset
