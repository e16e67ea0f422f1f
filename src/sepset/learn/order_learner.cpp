#include "sepset/learn/order_learner.hpp"

#include "sepset/learn/order/order_search.hpp"
#include "sepset/learn/refine/gaussian_walk.hpp"
#include "sepset/learn/refine/thinning.hpp"
#include "sepset/stats/common/residuals.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"

namespace sepset {
namespace {

// The walk can undo a wrong removal, so every separable edge goes and conflicts are overruled.
Graph finish_by_fit(const Problem& problem, const Correlations& correlations, double penalty,
                    const Graph& dag) {
  const std::vector<ExtraEdge> extra = find_extra_edges(problem, dag, {.most_tests = 2000});
  const Graph skeleton = thinned_skeleton(dag, extra);
  const TriplexVerdict verdicts = thinned_verdicts(dag, extra);
  Graph thinned = honour(problem, skeleton, list_verdicts(skeleton, verdicts), verdicts);
  if (problem.family == GraphClass::mag && thinned.has_edge_type(kLine)) thinned = dag;
  return walk_on_fit(problem, correlations,
                     edge_cost(penalty, correlations.rows, problem.names.size()), dag, thinned);
}

// Nothing can undo a wrong removal, so the score too must see no dependence, in either direction.
// This serves DAGs as well: it mends the edges that a score with a bias turned round and shielded.
Graph finish_by_tests(const Problem& problem, const LocalScore& score, const Graph& dag) {
  const auto confirms = [&](Node a, Node b, Nodes given) {
    return score.gain(a, given, b) < 0 && score.gain(b, given, a) < 0;
  };
  return remove_while_legal(
      problem, dag, find_extra_edges(problem, dag, {.most_tests = 100, .confirms = confirms}));
}

// The likelihood of a graph with `--` or `<->` edges then has no maximum.
bool determines_a_child(const Correlations& correlations, const Graph& dag, Nodes variables) {
  return std::any_of(variables.begin(), variables.end(), [&](Node v) {
    return Residuals(correlations, v, dag.parents(v), {}).x_variance() <= 100 * kDetermined;
  });
}

// A Gaussian score overrates a coincidence of rare levels, which the test does not.
void drop_untested_parents(const Problem& problem, Graph& dag) {
  std::vector<NodeSet> dropped(dag.size());
  problem.context.parallel_for(dropped.size(), [&](std::size_t child, int) {
    const auto v = static_cast<Node>(child);
    NodeSet parents = dag.parents(v);
    for (const Node parent : dag.parents(v)) {
      const NodeSet others = without(parents, parent);
      if (!problem.may_part(v, parent) ||
          !problem.accepts_independence(problem.test.test(v, parent, others)))
        continue;
      dropped[v].push_back(parent);
      parents = others;
    }
  });
  for (Node v = 0; v < dag.size(); ++v) {
    for (const Node parent : dropped[v]) dag.set(v, parent, std::nullopt);
  }
}

}  // namespace

Graph learn_by_order(const Problem& problem, const Statistics& statistics, double penalty) {
  const std::unique_ptr<LocalScore> score = statistics.score(penalty, problem.context);
  Graph dag = search_orders(problem, *score);
  if (problem.context.should_stop()) return dag;
  const std::shared_ptr<const Correlations> correlations = statistics.joint_correlations();
  if (correlations == nullptr && statistics.has_both_types()) drop_untested_parents(problem, dag);
  if (correlations == nullptr || determines_a_child(*correlations, dag, problem.variables)) {
    return finish_by_tests(problem, *score, dag);
  }
  return problem.family == GraphClass::dag ? dag
                                           : finish_by_fit(problem, *correlations, penalty, dag);
}

Graph learn_by_order(const Problem& problem) {
  const Graph dag = search_orders(problem, EdgeCountScore(problem.test, problem.log_alpha));
  return remove_while_legal(problem, dag, find_extra_edges(problem, dag, {.most_tests = 2000}));
}

}  // namespace sepset
