#include "sepset/learn/refine/retest.hpp"

#include "sepset/equivalence/pairwise.hpp"
#include "sepset/learn/refine/triplex_evidence.hpp"
#include "sepset/learn/search/tuning.hpp"

namespace sepset {
namespace {

// A large set may pass its test only for lack of power. Each node of a true separator takes most
// of the remaining dependence away.
bool explains_dependence(const Problem& problem, const ExtraEdge& edge) {
  const auto excess = [&](Nodes given) {
    const TestResult result = problem.test.test(edge.a, edge.b, given);
    return result.statistic - result.df;
  };
  const double left = excess(edge.given);
  return std::ranges::all_of(edge.given, [&](Node v) {
    return left <= tuning::kMostDependenceLeft * excess(without(edge.given, v));
  });
}

// A cause may show only beside another. So this tests the wider sets that separate the ends in the
// member: the separator with each node next to them, and with as many of those as it can take.
bool stays_apart(const Problem& problem, const Graph& dag, const Graph& member,
                 const ExtraEdge& edge) {
  const NodeSet near = subtract(unite(dag.adjacents(edge.a), dag.adjacents(edge.b)),
                                with(with(edge.given, edge.a), edge.b));
  const double log_level = problem.log_alpha - std::log(static_cast<double>(near.size() + 1));
  const auto separates = [&](const NodeSet& given) {
    return given.size() <= problem.max_depth &&
           holds_given_past(member, {edge.a, edge.b, given}, problem.time().past());
  };
  const auto is_rejected = [&](Nodes given) {
    const TestResult result = problem.test.test(edge.a, edge.b, given);
    return result.testable && result.log_p < log_level;
  };
  NodeSet widest = edge.given;
  for (const Node v : near) {
    const NodeSet wider = with(edge.given, v);
    if (separates(wider) && is_rejected(wider)) return false;
    if (separates(with(widest, v))) widest = with(std::move(widest), v);
  }
  return !is_rejected(widest);
}

}  // namespace

Graph retest(const Problem& problem, const Graph& dag, std::vector<ExtraEdge> extra,
             const Graph& thinned) {
  TriplexEvidence evidence(problem, dag);
  const bool is_beyond_dags = evidence.overlooked_share() >= tuning::kShareBeyondDags;
  if (!is_beyond_dags && !evidence.overrules_dag()) return thinned;
  const auto put_back = [&](const auto& must_stay) {
    return std::erase_if(extra, [&](const ExtraEdge& edge) {
      return thinned.adjacent(edge.a, edge.b) && (problem.context.should_stop() || must_stay(edge));
    });
  };
  put_back([&](const ExtraEdge& edge) {
    return !is_beyond_dags || !explains_dependence(problem, edge);
  });
  while (!problem.context.should_stop()) {
    const Graph skeleton = thinned_skeleton(dag, extra);
    const TriplexVerdict earlier = thinned_verdicts(dag, extra);
    Graph member = closest_member(problem, skeleton, evidence.verdicts(skeleton, earlier), earlier);
    const std::size_t returned =
        put_back([&](const ExtraEdge& edge) { return !stays_apart(problem, dag, member, edge); });
    if (returned == 0 && !problem.context.should_stop()) return member;
  }
  return thinned;
}

}  // namespace sepset
