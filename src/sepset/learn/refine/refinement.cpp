#include "sepset/learn/refine/refinement.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/learn/search/moves.hpp"
#include "sepset/learn/search/walk.hpp"
#include "sepset/stats/common/score_cache.hpp"

namespace sepset {
namespace {

template <class Holds>
bool any_pair_around(const Graph& graph, Node v, const Holds& holds) {
  const auto links = graph.links(v);
  for (std::size_t i = 0; i < links.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (holds(links[j].node, links[i].node)) return true;
    }
  }
  return false;
}

class PenalizedDeviance : public Objective {
 public:
  PenalizedDeviance(const Problem& problem, const ComponentScore& score, const Graph& dag)
      : score_(score),
        moves_(problem.family),
        dag_(dag),
        time_(problem.time()),
        cache_(time_.empty() ? std::size_t{8192} * problem.variables.size()
                             : std::size_t{2048} * (dag.size() - time_.past().size())) {}

  double cost(const Graph& graph, Nodes nodes) const override {
    thread_local std::vector<Node> members;
    members.clear();
    double sum = 0;
    for (const Node v : nodes) {
      if (std::find(members.begin(), members.end(), v) == members.end())
        sum += component_cost(graph, v, members);
    }
    return sum;
  }

  void propose(const Graph& graph, Node v, Random& random,
               std::vector<Change>& move) const override {
    moves_.any(graph, dag_, v, random, move);
  }

  double effort(const Graph& graph, Node v) const override {
    thread_local std::vector<Node> members;
    members.clear();
    const double size = static_cast<double>(read_component(graph, v, members).edges) /
                        tuning::kOrdinaryComponentEdges;
    return 1 + size * size * size;
  }

  // A wrong graph either patches its mistake with an edge, which closes a triangle, or leaves a
  // dependence that an edge would nearly pay for.
  bool is_settled(const Graph& graph, Node v, const Trial& trial) const override {
    // The order search has already found the best parents in the past.
    const auto leads_to_past = [&](const Link& link) { return time_.is_past(link.node); };
    if (std::ranges::all_of(graph.links(v), leads_to_past) &&
        std::ranges::all_of(dag_.links(v), leads_to_past))
      return true;
    if (visits_all_) return false;
    const auto nearly_pays = [&](Node a, Node b) {
      bool is_legal = false;
      for (const Ends type : moves_.types()) {
        const std::optional<double> rise = trial(std::array{Change{a, b, type}});
        if (rise && *rise < tuning::kNearlyPays) return true;
        is_legal = is_legal || rise.has_value();
      }
      return !is_legal;  // it may, for all that is known
    };
    return !any_pair_around(graph, v, [&](Node a, Node b) { return graph.adjacent(a, b); }) &&
           !any_pair_around(graph, v, nearly_pays);
  }

  /// From now on, also the nodes where nothing looks wrong.
  void visit_all() { visits_all_ = true; }

  /// Weighs the fit as if there were at most so many rows.
  void limit_rows(double rows) {
    weight_ = std::min(1.0, rows / static_cast<double>(score_.rows()));
  }

 private:
  struct Component {
    std::uint64_t hash = 0;
    double penalty = 0;
    std::size_t edges = 0;  // each `--` or `<->` counts twice
  };

  // Appends the members of v's component.
  Component read_component(const Graph& graph, Node v, std::vector<Node>& members) const {
    const std::size_t first = members.size();
    Component component;
    auto& [hash, penalty, edges] = component;
    members.push_back(v);
    for (std::size_t i = first; i < members.size(); ++i) {
      const auto u = static_cast<std::uint64_t>(members[i]);
      hash += mix(~u);
      for (const Link& link : graph.links(members[i])) {
        if (kToChildren(link)) continue;
        const std::uint64_t type = kToParents(link) ? 0 : (kToSpouses(link) ? 1 : 2);
        hash += mix(u << 34 | static_cast<std::uint64_t>(link.node) << 2 | type);
        ++edges;
        const double cost = 2 * score_.cost({link.node, members[i], link.ends.reversed()});
        penalty += type == 0 ? cost : (cost + tuning::kSymmetricEdgeCost) / 2;
        if (type != 0 &&
            std::find(members.begin() + first, members.end(), link.node) == members.end()) {
          members.push_back(link.node);
        }
      }
    }
    return component;
  }

  double component_cost(const Graph& graph, Node v, std::vector<Node>& members) const {
    const std::size_t first = members.size();
    const Component read = read_component(graph, v, members);
    return read.penalty + weight_ * cache_.get(read.hash, [&] {
      constexpr double kUnfittable = 1e9;
      constexpr double kTolerance = 0.1;
      std::sort(members.begin() + first, members.end());
      return std::min(score_.deviance(graph, Nodes(members).subspan(first), kTolerance),
                      kUnfittable);
    });
  }

  const ComponentScore& score_;
  double weight_ = 1;
  bool visits_all_ = false;
  Moves moves_;
  const Graph& dag_;
  const TimeSlices& time_;
  ScoreCache<double> cache_;
};

}  // namespace

Graph refine(const Problem& problem, const ComponentScore& score, const Graph& dag,
             const std::function<Graph()>& thin) {
  PenalizedDeviance objective(problem, score, dag);
  Schedule schedule{"fitting graphs, round", 0, tuning::kRefiningAnnealing};
  const auto stage = [&](const Graph& start, double rows, std::size_t rounds) {
    objective.limit_rows(rows);
    schedule.rounds = rounds;
    ++schedule.stream;
    return walk(problem, start, objective, schedule);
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
  if (all.size() >= tuning::kFewestVariablesToStopEarly &&
      objective.cost(dag, all) - objective.cost(best, all) <
          tuning::kChanceGain + tuning::kChanceGainPerEdge * static_cast<double>(dag.edge_count()))
    return dag;
  objective.visit_all();
  const Graph thinned = thin();
  // The choice among equivalents may have costly lines, so merging can lose a close contest.
  Graph cheapest = best;
  for (const auto& [from_thinned, first_rows] : tuning::kRefiningAttempts) {
    if (problem.context.should_stop()) break;
    Graph found = stage(from_thinned ? thinned : dag, first_rows, tuning::kFirstRounds);
    found = stage(found, tuning::kMiddleRows, tuning::kMiddleRounds);
    found = stage(found, INFINITY, has_more_rows ? tuning::kAllRowsRounds : 0);
    best = merge(problem, canonical(found), canonical(best), objective);
    if (objective.cost(found, all) < objective.cost(cheapest, all)) cheapest = std::move(found);
  }
  return merge(problem, stage(best, INFINITY, tuning::kFinalRounds), cheapest, objective);
}

}  // namespace sepset
