#include "sepset/learn/constraint/objections.hpp"

#include "sepset/equivalence/pairwise.hpp"
#include "sepset/learn/search/verdicts.hpp"

namespace sepset {
namespace {

constexpr double kStrong = 11.5;  // a p-value, or a ratio of two, of 1e-5
// Chance seldom saves so many edges near one triple, or such a share of them.
constexpr double kManyEdges = 3;
constexpr double kLargeShare = 0.25;
constexpr double kLongOdds = 8;

bool can_express(const Problem& problem, const Verdict& v) {
  const std::vector<Ends> types = edge_types(problem.family);
  for (const Ends to_a : types) {
    for (const Ends to_c : types) {
      if (is_triplex(to_a, to_c) == v.triplex && problem.knowledge.allows(v.b, v.a, to_a) &&
          problem.knowledge.allows(v.b, v.c, to_c))
        return true;
    }
  }
  return false;
}

double edges_among(const Graph& graph, Nodes nodes) {
  std::size_t ends = 0;
  for (const Node v : nodes) ends += intersect(nodes, graph.adjacents(v)).size();
  return static_cast<double>(ends) / 2;
}

// The lead is about z² / 2, for the z of the dependence that the middle node makes or removes. An
// effect on that scale cancels by chance to a p-value of p or more about once in z * p times.
double odds_against_cancelling(double lead, double p) { return std::sqrt(2 * std::abs(lead)) * p; }

bool saves_more_than_chance(const Graph& member, const Graph& unaided, const Verdict& v,
                            double odds) {
  NodeSet near;
  for (const Node u : {v.a, v.b, v.c})
    near = unite(near, unite(member.adjacents(u), unaided.adjacents(u)));
  const double needed = edges_among(member, near);
  const double saved = needed - edges_among(unaided, near);
  return saved > 0 && (saved >= std::min(kManyEdges, kLargeShare * needed) || odds > kLongOdds);
}

}  // namespace

std::vector<std::string> objections(const Problem& problem, const Graph& member,
                                    const Graph& unaided) {
  const Names& names = problem.names;
  PairwiseStatements of_member(member, problem.family, problem.time().past());
  PairwiseStatements of_unaided(unaided, problem.family, problem.time().past());
  const auto is_wrongly_parted = [&](Node a, Node b) {
    return !member.adjacent(a, b) && !problem.time().both_past(a, b) &&
           problem.test.test(a, b, of_member.short_separator(a, b)).log_p <= -kStrong;
  };

  std::vector<std::string> sentences;
  for (const auto& [a, b, ends] : unaided.skeleton().edges()) {
    if (problem.knowledge.allows_any(a, b, problem.family) || !is_wrongly_parted(a, b)) continue;
    sentences.push_back(fmt::format("{} and {} are allowed no edge, yet are dependent given {}",
                                    names[a], names[b],
                                    names.braced(of_member.short_separator(a, b))));
  }
  for (const auto& [a, b, ends] : member.skeleton().edges()) {
    if (problem.may_part(a, b) || unaided.adjacent(a, b)) continue;
    const NodeSet given = of_unaided.short_separator(a, b);
    if (!problem.accepts_independence(problem.test.test(a, b, given))) continue;
    sentences.push_back(fmt::format("{} and {} must have an edge, yet look independent given {}",
                                    names[a], names[b], names.braced(given)));
  }
  for (const Verdict& v : list_verdicts(unaided, triplexes_of(unaided))) {
    if (!member.adjacent(v.a, v.b) || !member.adjacent(v.b, v.c) ||
        problem.time().both_past(v.a, v.c) || can_express(problem, v))
      continue;
    const NodeSet given = of_unaided.short_separator(v.a, v.c);
    const std::optional<double> lead = triplex_lead(problem, v.a, v.b, v.c, given);
    if (!lead || (v.triplex ? *lead : -*lead) < kStrong) continue;
    const double odds = odds_against_cancelling(*lead, problem.test.test(v.a, v.c, given).p());
    if (!saves_more_than_chance(member, unaided, v, odds) && !is_wrongly_parted(v.a, v.c)) continue;
    sentences.push_back(fmt::format(
        "{} {} {} and {}, which the allowed arrows cannot express", names[v.b],
        v.triplex ? "acts as a common effect of" : "acts as a mediator or common cause of",
        names[v.a], names[v.c]));
  }
  return sentences;
}

}  // namespace sepset
