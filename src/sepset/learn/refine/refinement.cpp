#include "sepset/learn/refine/refinement.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/learn/refine/deviance.hpp"

namespace sepset {

Graph refine(const Problem& problem, const ComponentScore& score, const Graph& dag,
             const std::function<Graph()>& thin) {
  using Visit = PenalizedDeviance::Visit;
  PenalizedDeviance objective(problem, score, dag);
  Schedule schedule{"fitting graphs, round", 0, tuning::kRefiningAnnealing};
  const auto stage = [&](Graph graph, double rows, tuning::Rounds rounds) {
    objective.limit_rows(rows);
    for (const auto& [visit, count] : {std::pair{Visit::all, rounds.everywhere},
                                       std::pair{Visit::tangled, rounds.where_tangled}}) {
      objective.visit(visit);
      schedule.rounds = count;
      ++schedule.stream;
      if (count > 0) graph = walk(problem, graph, objective, schedule);
    }
    return graph;
  };
  // Merging compares edges, so both graphs must be the same choice among their equivalents.
  const auto canonical = [&](const Graph& member) {
    const std::optional<Graph> same = is_chain_class(problem.family)
                                          ? triplex_equivalent(member, problem.family)
                                          : mag_of(pag_of(member));
    return same && problem.knowledge.is_obeyed_by(*same) ? *same : member;
  };
  const bool has_more_rows = static_cast<double>(score.rows()) > tuning::kMiddleRows;
  const Nodes all = problem.variables;
  Graph best = walk(problem, dag, objective,
                    {"probing the DAG, round", tuning::kProbingRounds, tuning::kProbingAnnealing});
  if (all.size() >= tuning::kFewestVariablesToSpare &&
      objective.cost(dag, all) - objective.cost(best, all) <
          tuning::kChanceGain + tuning::kChanceGainPerEdge * static_cast<double>(dag.edge_count()))
    return dag;
  const Graph thinned = thin();
  // The choice among equivalents may have costly lines, so merging can lose a close contest.
  Graph cheapest = best;
  for (const auto& [from_thinned, first_rows] : tuning::kRefiningAttempts) {
    if (problem.context.should_stop()) break;
    Graph found = stage(from_thinned ? thinned : dag, first_rows, tuning::kFirstRounds);
    found = stage(found, tuning::kMiddleRows, tuning::kMiddleRounds);
    found = stage(found, INFINITY, has_more_rows ? tuning::kAllRowsRounds : tuning::Rounds{});
    best = merge(problem, canonical(found), canonical(best), objective);
    objective.find_tangles(best);
    if (objective.cost(found, all) < objective.cost(cheapest, all)) cheapest = std::move(found);
  }
  return merge(problem, stage(best, INFINITY, tuning::kFinalRounds), cheapest, objective);
}

}  // namespace sepset
