#include "sepset/learn/evidence/evidence.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/edge_types.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/learn/evidence/mark_reasons.hpp"
#include "sepset/learn/order/refitting.hpp"
#include "sepset/stats/scores/score_test.hpp"

namespace sepset {
namespace {

// What a member loses in score without the edge a, b. Not finite if that cannot be computed.
using ScoreLoss = std::function<double(const Graph& member, Node a, Node b)>;

// Of the components that hold these nodes.
double deviance_at(const ComponentScore& score, const Graph& graph, NodeSet nodes) {
  constexpr double kTolerance = 1e-4;
  Reach reach(graph.size());
  double sum = 0;
  while (!nodes.empty()) {
    const NodeSet component = to_set(reach.from(graph, nodes[0], kSideways));
    sum += score.deviance(graph, component, kTolerance);
    nodes = subtract(nodes, component);
  }
  return sum;
}

double loss_in_fit(const ComponentScore& score, const Graph& member, Node a, Node b) {
  NodeSet changed = to_set({a, b});
  if (member.ends(a, b) == kArrow) changed = {b};
  if (member.ends(b, a) == kArrow) changed = {a};
  Graph reduced = member;
  reduced.set(a, b, std::nullopt);
  return (deviance_at(score, reduced, changed) - deviance_at(score, member, changed)) / 2 -
         score.cost(Edge{a, b, member.ends(a, b).value_or(kLine)}.canonical());
}

// A symmetric edge counts as the weaker of its two arrows.
double loss_in_local_score(const LocalScore& score, const Graph& member, Node a, Node b) {
  const auto loss_at = [&](Node child, Node other) {
    NodeSet given = member.parents(child);
    if (member.ends(a, b) == kLine) given = unite(given, member.neighbours(child));
    return score.gain(child, without(given, other), other);
  };
  if (member.ends(a, b) == kArrow) return loss_at(b, a);
  if (member.ends(b, a) == kArrow) return loss_at(a, b);
  return std::min(loss_at(a, b), loss_at(b, a));
}

class Examiner {
 public:
  Examiner(const IndependenceTest& test, const Learned& learned, ScoreLoss loss = {},
           NodeSet constant = {})
      : test_(test),
        learned_(learned),
        graph_(learned.diagram.graph),
        loss_(std::move(loss)),
        constant_(std::move(constant)) {
    const TimeSlices& time = learned.time;
    if (learned.options.knowledge != KnowledgeSpec{} || !time.empty())
      knowledge_ = Knowledge(graph_.names(), learned.options.knowledge, time);
  }

  Evidence weigh(std::span<const Pair> pairs, const Context& context) const {
    Evidence evidence;
    for (const auto& [a, b] : pairs) {
      if (graph_.adjacent(a, b)) {
        evidence.edges.try_emplace({a, b});
      } else {
        evidence.missing.try_emplace({a, b});
      }
    }
    std::vector<std::optional<PairwiseStatements>> statements(context.workers());
    std::atomic<std::size_t> done = 0;
    context.parallel_for(pairs.size(), [&](std::size_t i, int worker) {
      context.checkpoint("weighing pairs", done++, pairs.size());
      const auto [a, b] = pairs[i];
      if (graph_.adjacent(a, b)) {
        evidence.edges.at(pairs[i]) = of_edge(a, b);
      } else {
        evidence.missing.at(pairs[i]) = of_missing(a, b, statements[worker]);
      }
    });
    if (!evidence.edges.empty()) add_marks(evidence);
    return evidence;
  }

 private:
  bool accepts(const TestResult& result) const {
    return result.accepts(std::log(learned_.options.alpha));
  }

  // Of the smallest sets of nodes next to a or to b that `admits`, the one with the largest p.
  template <class Admits>
  std::optional<TestedSet> best_small_set(Node a, Node b, Admits&& admits) const {
    constexpr std::size_t kMostSets = 200;
    std::optional<TestedSet> best;
    for (const auto& [end, other] : {std::pair{a, b}, std::pair{b, a}}) {
      if (knowledge_.time().is_past(end)) continue;
      const NodeSet around = without(graph_.adjacents(end), other);
      const std::size_t deepest =
          std::min(around.size(), learned_.options.max_depth.value_or(SIZE_MAX));
      std::size_t tried = 0;
      for (std::size_t size = 0; size <= deepest && tried < kMostSets; ++size) {
        any_subset(around, size, [&](const NodeSet& given) {
          const TestResult result = test_.test(a, b, given);
          if (result.testable && (!best || result.log_p > best->result.log_p) && admits(given))
            best = {given, result};
          return ++tried == kMostSets;
        });
      }
    }
    return best;
  }

  std::optional<TestedSet> best_small_set(Node a, Node b) const {
    return best_small_set(a, b, [](const NodeSet&) { return true; });
  }

  EdgeEvidence of_edge(Node a, Node b) const {
    EdgeEvidence edge{.required = !knowledge_.allows(a, b, std::nullopt)};
    if (loss_ && learned_.member) {
      const double loss = loss_(*learned_.member, a, b);
      if (std::isfinite(loss)) edge.score_loss = loss;
    }
    if (!edge.score_loss) edge.weakest = best_small_set(a, b);
    return edge;
  }

  PairEvidence of_missing(Node a, Node b, std::optional<PairwiseStatements>& statements) const {
    if (contains(constant_, a) || contains(constant_, b)) return {Absence::constant};
    if (!learned_.member) return by_small_sets(a, b, {Absence::untestable});
    const GraphClass family = learned_.options.family;
    const Graph& member = *learned_.member;
    const NodeSet& past = knowledge_.time().past();
    if (!statements) statements.emplace(member, family, past);
    const NodeSet given = statements->short_separator(a, b);
    const TestedSet tested{given, test_.test(a, b, given)};
    if (!knowledge_.allows_any(a, b, family)) return {Absence::forbidden, tested};
    if (accepts(tested.result)) return {Absence::separated, tested};
    PairEvidence failed{tested.result.testable ? Absence::dependent : Absence::untestable, tested};
    if (learned_.options.search == SearchKind::order) return failed;
    const std::optional<TestedSet> other = best_small_set(a, b, [&](const NodeSet& set) {
      return holds_given_past(member, {a, b, set}, past);
    });
    if (other && accepts(other->result)) return {Absence::separated, other};
    return by_small_sets(a, b, failed);
  }

  PairEvidence by_small_sets(Node a, Node b, const PairEvidence& otherwise) const {
    const std::optional<TestedSet> best = best_small_set(a, b);
    if (best && accepts(best->result)) return {Absence::independent, best};
    return best && !otherwise.test ? PairEvidence{Absence::dependent, best} : otherwise;
  }

  void add_marks(Evidence& evidence) const {
    std::map<Pair, std::string> reasons = mark_reasons(learned_);
    std::map<Pair, std::vector<Ends>> types;
    if (learned_.member) {
      const KnowledgeSpec all = with_settled(learned_.options.knowledge, learned_.experiments);
      types = types_across_class(*learned_.member, learned_.options.family,
                                 all == learned_.options.knowledge
                                     ? knowledge_
                                     : Knowledge(graph_.names(), all, learned_.time));
    }
    for (auto& [pair, edge] : evidence.edges) {
      edge.oriented_by = std::move(reasons[pair]);
      edge.types = std::move(types[pair]);
    }
  }

  const IndependenceTest& test_;
  const Learned& learned_;
  const Graph& graph_;
  ScoreLoss loss_;
  NodeSet constant_;
  Knowledge knowledge_;
};

ScoreLoss score_loss(const StatisticalModel& model, const Learned& learned,
                     const Context& context) {
  const double penalty = learned.options.penalty;
  if (learned.options.search != SearchKind::order || !learned.member) return {};
  if (const std::shared_ptr<const ComponentScore> components =
          model.component_score(penalty, *learned.member)) {
    return [components](const Graph& member, Node a, Node b) {
      return loss_in_fit(*components, member, a, b);
    };
  }
  const std::shared_ptr<const LocalScore> score = model.score(penalty, context);
  return [score](const Graph& member, Node a, Node b) {
    return loss_in_local_score(*score, member, a, b);
  };
}

}  // namespace

Evidence weigh_evidence(const Dataset& data, const Learned& learned, std::span<const Pair> pairs,
                        const Context& context) {
  Statistics statistics(data, learned.options.test, context, learned.options.model);
  refit_to_own_graph(data, statistics, learned.options.penalty, context);
  return Examiner(statistics.test(), learned, score_loss(statistics.model(), learned, context),
                  constant_variables(data))
      .weigh(pairs, context);
}

Evidence weigh_evidence(const LocalScore& score, const Learned& learned,
                        std::span<const Pair> pairs, const Context& context) {
  const ScoreTest test(score);
  const auto loss = [&](const Graph& member, Node a, Node b) {
    return loss_in_local_score(score, member, a, b);
  };
  return Examiner(test, learned, loss).weigh(pairs, context);
}

Evidence weigh_evidence(const IndependenceTest& test, const Learned& learned,
                        std::span<const Pair> pairs, const Context& context) {
  return Examiner(test, learned).weigh(pairs, context);
}

}  // namespace sepset
