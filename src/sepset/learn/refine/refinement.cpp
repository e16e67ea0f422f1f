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
                                       std::pair{Visit::disputed, rounds.where_disputed},
                                       std::pair{Visit::tangled, rounds.where_tangled}}) {
      objective.visit(visit);
      schedule.rounds = count;
      if (count == 0) continue;
      ++schedule.stream;
      graph = walk(problem, graph, objective, schedule);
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
  std::vector<Graph> attempts;
  bool looks_stuck = false;
  for (const auto& [from_thinned, first_rows] : tuning::kRefiningAttempts) {
    if (problem.context.should_stop() ||
        (attempts.size() >= tuning::kUsualAttempts && !looks_stuck))
      break;
    Graph found = stage(from_thinned ? thinned : dag, first_rows, tuning::kFirstRounds);
    found = stage(found, tuning::kMiddleRows, tuning::kMiddleRounds);
    found = stage(found, INFINITY, has_more_rows ? tuning::kAllRowsRounds : tuning::Rounds{});
    best = merge(problem, canonical(found), canonical(best), objective);
    const auto tangled = static_cast<double>(objective.find_tangles(best));
    looks_stuck = has_more_rows && tangled >= tuning::kStuckShare * static_cast<double>(all.size());
    if (objective.cost(found, all) < objective.cost(cheapest, all)) cheapest = found;
    attempts.push_back(std::move(found));
  }
  for (const Graph& found : attempts) objective.add_disputes(best, found);
  return merge(problem, stage(best, INFINITY, tuning::kFinalRounds), cheapest, objective);
}

}  // namespace sepset
