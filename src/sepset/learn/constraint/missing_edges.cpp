#include "sepset/learn/constraint/missing_edges.hpp"

#include "sepset/equivalence/pairwise.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostSuspects = 5;  // of one node

std::vector<Node> suspects_of(const Problem& problem, const Graph& member, Node v, Nodes earlier) {
  std::vector<Node> others;
  std::ranges::copy_if(earlier, std::back_inserter(others), [&](Node u) {
    return !member.adjacent(u, v) && problem.knowledge.allows_any(u, v, problem.family);
  });
  std::vector<TestResult> results(others.size());
  problem.test.test_each(v, member.parents(v), others, results);
  std::vector<std::pair<float, Node>> ranked;
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (results[i].testable && !problem.accepts_independence(results[i]))
      ranked.emplace_back(results[i].log_p, others[i]);
  }
  std::ranges::sort(ranked);
  others.clear();
  for (std::size_t i = 0; i < std::min(ranked.size(), kMostSuspects); ++i)
    others.push_back(ranked[i].second);
  return others;
}

}  // namespace

std::vector<MissingEdge> missing_edges(const Problem& problem, const Graph& member) {
  std::vector<Node> order = topological_order(member);
  std::erase_if(order, [&](Node v) { return !contains(problem.variables, v); });
  const auto present = std::stable_partition(order.begin(), order.end(),
                                             [&](Node v) { return problem.time().is_past(v); });
  const auto count = static_cast<double>(order.end() - present);
  const double pairs = count * (static_cast<double>(order.size()) - (count + 1) / 2) -
                       static_cast<double>(member.edge_count());
  const double log_level = problem.log_alpha - std::log(std::max(pairs, 1.0));
  std::vector statements(problem.context.workers(),
                         PairwiseStatements(member, problem.family, problem.time().past()));
  std::vector<std::vector<MissingEdge>> by_node(order.size());
  problem.context.parallel_for(order.size(), [&](std::size_t i, int worker) {
    if (problem.context.should_stop()) return;
    for (const Node u : suspects_of(problem, member, order[i], Nodes(order).first(i))) {
      const auto [a, b] = pair_of(u, order[i]);
      const NodeSet given = statements[worker].short_separator(a, b);
      if (given.size() > problem.max_depth) continue;
      const TestResult result = problem.test.test(a, b, given);
      if (result.testable && result.log_p < log_level)
        by_node[i].push_back({{a, b, given}, result.log_p});
    }
  });
  std::vector<MissingEdge> missing;
  for (const auto& part : by_node) missing.insert(missing.end(), part.begin(), part.end());
  std::ranges::stable_sort(missing, {}, &MissingEdge::log_p);
  return missing;
}

}  // namespace sepset
