#include "sepset/learn/constraint/stable_learner.hpp"

#include "sepset/learn/constraint/beside_past.hpp"
#include "sepset/learn/constraint/line_separators.hpp"
#include "sepset/learn/constraint/possible_d_sep.hpp"
#include "sepset/learn/constraint/shared_rows.hpp"
#include "sepset/learn/constraint/stable_adjacencies.hpp"

namespace sepset {
namespace {

Adjacencies stable_search(const Problem& problem) {
  StableAdjacencies search(problem);
  search.run();
  Adjacencies found = std::move(search).result();
  if (problem.family == GraphClass::mamp || problem.family == GraphClass::amp) {
    remove_by_line_separators(problem, found);
  }
  if (problem.family == GraphClass::mag) remove_by_possible_d_sep(problem, found);
  return found;
}

}  // namespace

Graph stable_member(const Problem& problem, bool has_rows, Verdicts& overruled) {
  const IndependenceTest* test = &problem.test;
  std::optional<TestBesidePast> beside_past;
  if (!problem.time().empty()) test = &beside_past.emplace(problem);
  const TestOfSharedRows of_shared_rows(*test);
  if (has_rows) test = &of_shared_rows;
  const Problem own{
      problem.names,     problem.variables, problem.family,  problem.knowledge,        *test,
      problem.log_alpha, problem.max_depth, problem.context, problem.relaxed_knowledge};
  return legal_member(own, stable_search(own), overruled);
}

Graph legal_member(const Problem& problem, Adjacencies found, Verdicts& overruled, bool retest) {
  const TriplexVerdict by_separator = [&](Node a, Node b, Node c) {
    return !problem.time().is_past(b) && found.is_triplex(a, b, c);
  };
  // Pairs that the knowledge keeps apart were searched like any other, so that they have separators
  // where the data give some. The rest go only now, and leave no verdict.
  Verdicts verdicts =
      retest ? weigh_triples(problem, found) : list_verdicts(found.skeleton, by_separator);
  for (const auto& [a, b, ends] : found.skeleton.edges()) {
    if (!problem.knowledge.allows_any(a, b, problem.family)) found.skeleton.set(a, b, std::nullopt);
  }
  Graph member = closest_member(problem, found.skeleton, verdicts, by_separator);
  overruled = overruled_by(member, verdicts);
  return member;
}

}  // namespace sepset
