#include "sepset/learn/constraint/beside_past.hpp"

namespace sepset {
namespace {

NodeSet past_that_bears_on(const Problem& problem, Node v) {
  NodeSet others = intersect(problem.variables, problem.time().past());
  NodeSet chosen;
  std::vector<TestResult> results;
  while (chosen.size() < problem.max_depth && !problem.context.should_stop()) {
    results.assign(others.size(), {});
    problem.test.test_each(v, chosen, others, results);
    const auto best = std::ranges::min_element(results, {}, [](const TestResult& result) {
      return result.testable ? static_cast<float>(result.log_p) : 0;
    });
    if (best == results.end() || !best->testable || problem.accepts_independence(*best)) break;
    const Node strongest = others[best - results.begin()];
    chosen = with(std::move(chosen), strongest);
    std::erase(others, strongest);
  }
  for (const Node u : NodeSet(chosen)) {
    if (problem.accepts_independence(problem.test.test(v, u, without(chosen, u))))
      std::erase(chosen, u);
  }
  return chosen;
}

}  // namespace

TestBesidePast::TestBesidePast(const Problem& problem)
    : test_(problem.test), earlier_(problem.names.size()) {
  const NodeSet present = subtract(problem.variables, problem.time().past());
  problem.context.parallel_for(present.size(), [&](std::size_t i, int) {
    earlier_[present[i]] = past_that_bears_on(problem, present[i]);
  });
}

void TestBesidePast::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  const NodeSet common = unite(to_set({given.begin(), given.end()}), earlier_[x]);
  for (std::size_t i = 0; i < ys.size(); ++i)
    results[i] = test_.test(x, ys[i], without(without(unite(common, earlier_[ys[i]]), x), ys[i]));
}

}  // namespace sepset
