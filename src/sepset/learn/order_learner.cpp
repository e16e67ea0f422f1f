#include "sepset/learn/order_learner.hpp"

#include "sepset/equivalence/pag.hpp"
#include "sepset/learn/order/chance_edges.hpp"
#include "sepset/learn/order/order_search.hpp"
#include "sepset/learn/refine/refinement.hpp"
#include "sepset/learn/refine/retest.hpp"
#include "sepset/learn/refine/thinning.hpp"
#include "sepset/learn/search/tuning.hpp"
#include "sepset/learn/search/verdicts.hpp"

namespace sepset {
namespace {

// The member that obeys the knowledge and comes closest to a graph's adjacencies and triplexes.
Graph obeying_knowledge(const Problem& problem, const Graph& graph) {
  if (problem.knowledge.is_obeyed_by(graph)) return graph;
  const TriplexVerdict verdicts =
      is_chain_class(problem.family) ? triplexes_of(graph) : colliders_of(graph);
  return closest_member(problem, graph.skeleton(), list_verdicts(graph, verdicts), verdicts);
}

Graph order_stage(const Problem& problem, const OrderLearner& learner) {
  Graph dag = !learner.runs(Stage::order)
                  ? dag_for_order(problem, learner.score, learner.given_order)
                  : search_orders(problem, learner.score);
  if (!problem.context.should_stop()) remove_chance_edges(problem, learner.score, dag);
  return dag;
}

// Nothing can undo a wrong removal, so the score too must see no dependence, in either direction.
// This serves DAGs as well: it mends the edges that a score with a bias turned round and shielded.
std::vector<ExtraEdge> confirmed_extra_edges(const Problem& problem, const OrderLearner& learner,
                                             const Graph& dag) {
  if (!learner.runs(Stage::thin)) return {};
  ThinningRules rules{.most_tests = tuning::kThinningTestsBeforeRefining};
  if (!learner.score_is_the_test) {
    rules = {.most_tests = tuning::kThinningTestsAlone,
             .confirms = [&](Node a, Node b, Nodes given) {
               return learner.score.gain(a, given, b) < 0 && learner.score.gain(b, given, a) < 0;
             }};
  }
  return find_extra_edges(problem, dag, rules);
}

// The walk can undo a wrong removal, so every separable edge goes and conflicts are overruled.
Graph thin_before_refining(const Problem& problem, const LocalScore& score, const Graph& dag) {
  const std::vector<ExtraEdge> extra = find_extra_edges(
      problem, dag,
      {.most_tests = tuning::kThinningTestsBeforeRefining,
       .confirms = [&](Node a, Node b, Nodes given) { return score.gain(a, given, b) < 0; }});
  const Graph skeleton = thinned_skeleton(dag, extra);
  const TriplexVerdict verdicts = thinned_verdicts(dag, extra);
  Graph thinned = closest_member(problem, skeleton, list_verdicts(skeleton, verdicts), verdicts);
  return problem.family == GraphClass::mag && thinned.has_edge_type(kLine) ? dag : thinned;
}

}  // namespace

Graph learn_by_order(const Problem& problem, const OrderLearner& learner) {
  const Problem covering{
      problem.names, problem.variables, problem.family,    problem.covering_knowledge(),
      problem.test,  problem.log_alpha, problem.max_depth, problem.context};
  Graph dag = order_stage(covering, learner);
  if (problem.context.should_stop()) return obeying_knowledge(problem, dag);
  const std::unique_ptr<ComponentScore> components =
      learner.component_score ? learner.component_score(dag) : nullptr;
  if (!components || !learner.runs(Stage::refine)) {
    const std::vector<ExtraEdge> extra = confirmed_extra_edges(covering, learner, dag);
    Graph member = remove_while_legal(covering, dag, extra);
    if (learner.component_score && !components && learner.runs(Stage::retest) &&
        problem.family != GraphClass::dag) {
      member = retest(covering, dag, extra, member);
    }
    return obeying_knowledge(problem, member);
  }
  if (problem.family == GraphClass::dag) return dag;
  const Graph start = obeying_knowledge(problem, dag);
  return refine(problem, *components, start, [&] {
    return learner.runs(Stage::thin)
               ? obeying_knowledge(problem, thin_before_refining(covering, learner.score, dag))
               : start;
  });
}

}  // namespace sepset
