#include "sepset/learn/experiments.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/learn/search/verdicts.hpp"
#include "sepset/stats/regimes/regime_model.hpp"

namespace sepset {
namespace {

// In log-likelihood, over the reverse arrow with the changes that suit that one.
constexpr double kLeastLeadOfAnArrow = 3;

// Of the log p-value that an edge has in the DAG, the share that its separator may leave.
constexpr double kMostEvidenceLeft = 0.05;

class ExperimentReader {
 public:
  ExperimentReader(const Problem& problem, const RegimeModel& model, double penalty,
                   const Graph& dag)
      : problem_(problem),
        model_(model),
        dag_(dag),
        penalty_(penalty),
        departures_(model.departures(dag, penalty, problem.context)),
        score_(model.facts().has_targets ? nullptr : model.score(penalty, problem.context)) {
    const RowFacts& facts = model.facts();
    found_.has_targets = facts.has_targets;
    for (const Regime& regime : facts.regimes) found_.regimes.push_back({regime});
    for (const Level regime : facts.regime) ++found_.regimes[regime].rows;
    for (Node v = 0; v < dag.size(); ++v) {
      if (problem.knowledge.time().is_past(v)) continue;  // it has no mechanism in the graph
      for (std::size_t regime = 0; regime < facts.regimes.size(); ++regime) {
        if (departures_[v][regime].any())
          found_.regimes[regime].changed.emplace_back(v, departures_[v][regime]);
      }
    }
  }

  Experiments read(const Graph& member) && {
    for (const Edge& edge : member.edges()) {
      for (const auto& [a, b] : {std::pair{edge.from, edge.to}, std::pair{edge.to, edge.from}}) {
        if (problem_.knowledge.time().is_past(a) || !problem_.knowledge.allows(a, b, kArrow))
          continue;
        if (dag_.ends(a, b) == kArrow) {
          found_.has_targets ? read_by_targets(a, b) : read_by_changes(a, b);
        } else if (model_.left_alone_in(a).empty() && !model_.left_alone_in(b).empty() &&
                   !dag_.adjacent(a, b)) {
          require(a, b, model_.left_alone_in(b));
        }
      }
    }
    return std::move(found_);
  }

 private:
  RegimeSet unchanged_in(Node v) const {
    RegimeSet regimes = model_.left_alone_in(v);
    std::erase_if(regimes, [&](Node regime) { return departures_[v][regime].any(); });
    return regimes;
  }

  bool is_invariant(Node v) const { return unchanged_in(v) == model_.left_alone_in(v); }

  void read_by_targets(Node a, Node b) {
    const bool is_trusted = problem_.family == GraphClass::dag;
    const RegimeSet on_a = subtract(unchanged_in(b), model_.left_alone_in(a));
    const RegimeSet on_b = subtract(unchanged_in(a), model_.left_alone_in(b));
    const bool is_always_set = model_.left_alone_in(a).empty();
    if (!on_a.empty() && (is_trusted || is_always_set)) {
      require(a, b, on_a);
    } else if (!on_a.empty() && is_invariant(b)) {
      // A hidden cause and a path through another parent can mimic an invariance.
      const TestResult within = model_.test().test_in(on_a, a, b, {});
      if ((within.testable && !problem_.accepts_independence(within)) ||
          (!has_detour(a, b) && moves(on_a, b)))
        return require(a, b, on_a);
      forbid_reverse(a, b);
      explain(a, b, on_a);
    } else if (!on_b.empty() && (is_trusted || (is_invariant(a) && is_cut(a, b, on_b)))) {
      forbid_reverse(a, b);
      explain(b, a, on_b);
    }
  }

  // Whether the DAG also leads from a to b through another of b's parents.
  bool has_detour(Node a, Node b) const {
    Reach ancestors(dag_.size());
    ancestors.from(dag_, without(dag_.parents(b), a), kToParents);
    return ancestors.has(a);
  }

  // Whether v as a whole differs between mere observation and one of these regimes, which changed
  // nothing but its one target. That shows an effect also where the target hardly varies.
  bool moves(const RegimeSet& regimes, Node v) {
    if (overall_.empty())
      overall_ = model_.departures(Graph(problem_.names), penalty_, problem_.context);
    const auto acts_on = [&](Node regime, std::size_t count) {
      return found_.regimes[regime].regime.targets.size() == count &&
             found_.regimes[regime].changed.empty();
    };
    for (const Node regime : regimes) {
      for (const Node other : model_.left_alone_in(v)) {
        if (acts_on(regime, 1) && acts_on(other, 0) &&
            overall_[v][regime].any() != overall_[v][other].any())
          return true;
      }
    }
    return false;
  }

  bool is_cut(Node a, Node b, const RegimeSet& regimes) const {
    const TestResult result = model_.test().test_in(regimes, a, b, dag_.parents(a));
    return !result.testable || problem_.accepts_independence(result);
  }

  void read_by_changes(Node a, Node b) {
    const RegimeSet same_a = unchanged_in(a);
    const RegimeSet same_b = unchanged_in(b);
    if (same_a == same_b || intersect(same_a, same_b).empty()) return;
    const NodeSet of_a = dag_.parents(a);
    const NodeSet of_b = dag_.parents(b);
    const NodeSet present = with(unite(of_a, of_b), b);
    const double lead = score_->value(a, of_a, present) + score_->value(b, of_b, present) -
                        score_->value(a, with(of_a, b), present) -
                        score_->value(b, without(of_b, a), present);
    if (!(lead > kLeastLeadOfAnArrow)) return;
    if (const RegimeSet on_a = subtract(same_b, same_a); !on_a.empty()) {
      require(a, b, on_a);
    } else {
      forbid_reverse(a, b);
      explain(b, a, subtract(same_a, same_b));
    }
  }

  void require(Node a, Node b, const RegimeSet& on_a) {
    found_.settled.required.emplace_back(problem_.names[a], problem_.names[b]);
    explain(a, b, on_a);
  }

  void forbid_reverse(Node a, Node b) {
    found_.settled.forbidden.emplace_back(problem_.names[b], problem_.names[a]);
  }

  void explain(Node target, Node other, const RegimeSet& regimes) {
    constexpr std::size_t kShown = 3;
    std::vector<std::string> names;
    for (const Node regime : regimes) names.push_back(found_.regimes[regime].regime.name);
    found_.reasons[pair_of(target, other)] = fmt::format(
        "the regime{} {}, which {} {} and left the mechanism of {} alone",
        names.size() == 1 ? "" : "s", listing(names, kShown),
        found_.has_targets ? "acted on" : "changed", problem_.names[target], problem_.names[other]);
  }

  const Problem& problem_;
  const RegimeModel& model_;
  const Graph& dag_;
  double penalty_;
  std::vector<std::vector<Departure>> departures_;  // by node and regime
  std::vector<std::vector<Departure>> overall_;     // the same without parents, once needed
  std::unique_ptr<LocalScore> score_;
  Experiments found_;
};

TriplexVerdict verdicts_in_class(const Graph& graph, GraphClass family) {
  return is_chain_class(family) ? triplexes_of(graph) : colliders_of(graph);
}

}  // namespace

Experiments read_experiments(const Problem& problem, const RegimeModel& model, double penalty,
                             const Graph& dag, const Graph& member) {
  return ExperimentReader(problem, model, penalty, dag).read(member);
}

Graph thinned_only_beyond_dags(const Problem& problem, const Graph& dag, const Graph& member) {
  if (!problem.knowledge.is_obeyed_by(dag)) return member;
  if (triplex_equivalent(member, GraphClass::dag)) return dag;
  Graph skeleton = member.skeleton();
  PairwiseStatements statements(member, problem.family, problem.time().past());
  for (const auto& [a, b, ends] : dag.edges()) {
    if (member.adjacent(a, b)) continue;
    const NodeSet around = unite(dag.adjacents(a), dag.adjacents(b));
    const double apart = problem.test.test(a, b, statements.short_separator(a, b)).support();
    const double joined = problem.test.test(a, b, without(dag.parents(b), a)).log_p;
    if (apart < kMostEvidenceLeft * joined ||
        triplex_equivalent(member.induced(around), GraphClass::dag))
      skeleton.set(a, b, kLine);
  }
  if (skeleton.edge_count() == member.edge_count()) return member;
  const TriplexVerdict of_member = verdicts_in_class(member, problem.family);
  const TriplexVerdict of_dag = verdicts_in_class(dag, problem.family);
  const TriplexVerdict verdicts = [&](Node a, Node b, Node c) {
    const auto has_triple = [&](const Graph& graph) {
      return graph.adjacent(b, c) && graph.adjacent(a, b) == skeleton.adjacent(a, b);
    };
    return has_triple(member) ? of_member(a, b, c) : has_triple(dag) && of_dag(a, b, c);
  };
  return closest_member(problem, skeleton, list_verdicts(skeleton, verdicts), verdicts);
}

KnowledgeSpec with_settled(KnowledgeSpec knowledge, const Experiments& experiments) {
  std::ranges::copy(experiments.settled.required, std::back_inserter(knowledge.required));
  std::ranges::copy(experiments.settled.forbidden, std::back_inserter(knowledge.forbidden));
  return knowledge;
}

Graph member_with_settled_marks(const Problem& problem, const Graph& dag, const Graph& member) {
  if (problem.knowledge.is_obeyed_by(dag) &&
      essential_of(dag, problem.family) == essential_of(member, problem.family)) {
    return dag;
  }
  if (problem.knowledge.is_obeyed_by(member)) return member;
  const TriplexVerdict verdicts = verdicts_in_class(member, problem.family);
  return closest_member(problem, member.skeleton(), list_verdicts(member, verdicts), verdicts);
}

}  // namespace sepset
