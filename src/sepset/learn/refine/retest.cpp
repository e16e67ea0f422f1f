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

// Weak edges of a true DAG pass tests with large tables, or given near copies of their ends.
bool is_plainly_separated(const Problem& problem, const ExtraEdge& edge) {
  return edge.given.size() <= 1 &&
         problem.test.test(edge.a, edge.b, edge.given).df <= tuning::kMostPlainDf;
}

// Of the failing edges that share a node, only the least convincing comes back, since the others
// may fail only for want of it. Returns whether any did.
bool put_back_failing(const Problem& problem, const Graph& dag, const Graph& member,
                      std::vector<ExtraEdge>& removed) {
  std::vector<bool> regained(dag.size());
  std::vector<ExtraEdge> still;
  for (std::size_t i = removed.size(); i-- > 0;) {
    const ExtraEdge& edge = removed[i];
    if (regained[edge.a] || regained[edge.b] || problem.context.should_stop() ||
        stays_apart(problem, dag, member, edge)) {
      still.push_back(edge);
    } else {
      regained[edge.a] = regained[edge.b] = true;
    }
  }
  if (still.size() == removed.size()) return false;
  removed.assign(still.rbegin(), still.rend());
  return true;
}

}  // namespace

Graph retest(const Problem& problem, const Graph& dag, std::vector<ExtraEdge> extra,
             const Graph& thinned) {
  TriplexEvidence evidence(problem, dag);
  const auto is_gone = [&](const ExtraEdge& edge) { return !thinned.adjacent(edge.a, edge.b); };
  const bool is_beyond_dags = evidence.overlooked_share() >= tuning::kShareBeyondDags;
  const bool was_thinned = std::ranges::any_of(extra, is_gone);
  if (!is_beyond_dags && !was_thinned && !evidence.overrules_dag()) return thinned;
  std::erase_if(extra, [&](const ExtraEdge& edge) {
    if (is_gone(edge) || problem.context.should_stop()) return false;
    const bool may_go = is_beyond_dags || (was_thinned && is_plainly_separated(problem, edge));
    return !may_go || !explains_dependence(problem, edge);
  });
  while (!problem.context.should_stop()) {
    const Graph skeleton = thinned_skeleton(dag, extra);
    const TriplexVerdict earlier = thinned_verdicts(dag, extra);
    Graph member = closest_member(problem, skeleton, evidence.verdicts(skeleton, earlier), earlier);
    if (!put_back_failing(problem, dag, member, extra) && !problem.context.should_stop())
      return member;
  }
  return thinned;
}

}  // namespace sepset
