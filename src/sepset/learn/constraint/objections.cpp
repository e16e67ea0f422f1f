#include "sepset/learn/constraint/objections.hpp"

#include "sepset/equivalence/pairwise.hpp"
#include "sepset/learn/constraint/stable_adjacencies.hpp"
#include "sepset/learn/search/verdicts.hpp"

namespace sepset {

std::vector<std::string> objections(const Problem& problem, const Graph& member) {
  constexpr double kStrong = 11.5;  // a p-value, or a ratio of two, of 1e-5
  const Knowledge& knowledge = problem.knowledge;
  const Names& names = problem.names;
  if (knowledge.is_only_time() || problem.context.should_stop()) return {};
  const Knowledge none(names, {}, problem.time());
  const Problem free{names,
                     problem.variables,
                     problem.family,
                     none,
                     problem.test,
                     problem.log_alpha,
                     std::min<std::size_t>(problem.max_depth, 2),
                     problem.context};
  StableAdjacencies search(free);
  search.run();
  const Adjacencies found = std::move(search).result();

  std::vector<std::string> sentences;
  PairwiseStatements statements(member, problem.family, problem.time().past());
  for (const auto& [a, b, ends] : found.skeleton.edges()) {
    if (knowledge.allows_any(a, b, problem.family)) continue;
    const NodeSet given = statements.short_separator(a, b);
    if (problem.test.test(a, b, given).log_p > -kStrong) continue;
    sentences.push_back(fmt::format("{} and {} are allowed no edge, yet are dependent given {}",
                                    names[a], names[b], names.braced(given)));
  }
  for (const auto& [a, b, ends] : member.edges()) {
    if (knowledge.allows(a, b, std::nullopt) || found.skeleton.adjacent(a, b)) continue;
    sentences.push_back(fmt::format("{} and {} must have an edge, yet look independent given {}",
                                    names[a], names[b], names.braced(found.separator(a, b))));
  }
  const std::vector<Ends> types = edge_types(problem.family);
  for (const Verdict& v : weigh_triples(free, found)) {
    if (v.weight < std::log1p(kStrong) || !knowledge.allows_any(v.b, v.a, problem.family) ||
        !knowledge.allows_any(v.b, v.c, problem.family)) {
      continue;
    }
    bool possible = false;
    for (const Ends to_a : types) {
      for (const Ends to_c : types) {
        possible =
            possible || (is_triplex(to_a, to_c) == v.triplex && knowledge.allows(v.b, v.a, to_a) &&
                         knowledge.allows(v.b, v.c, to_c));
      }
    }
    if (possible) continue;
    sentences.push_back(fmt::format(
        "{} {} {} and {}, which the allowed arrows cannot express", names[v.b],
        v.triplex ? "acts as a common effect of" : "acts as a mediator or common cause of",
        names[v.a], names[v.c]));
  }
  return sentences;
}

}  // namespace sepset
