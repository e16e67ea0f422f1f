#include "sepset/learn/refine/gaussian_walk.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/learn/search/moves.hpp"
#include "sepset/learn/search/walk.hpp"
#include "sepset/stats/common/score_cache.hpp"
#include "sepset/stats/fit/component_fit.hpp"

namespace sepset {
namespace {

constexpr double kSymmetricCost = 3;

class GaussianBic : public Objective {
 public:
  GaussianBic(const Problem& problem, const Correlations& correlations, double edge_cost,
              const Graph& dag)
      : correlations_(correlations),
        edge_cost_(2 * edge_cost),
        moves_(problem.family),
        dag_(dag),
        cache_(std::size_t{16384} * problem.variables.size()) {}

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
    constexpr double kOrdinaryEdges = 36;
    thread_local std::vector<Node> members;
    members.clear();
    const double size =
        static_cast<double>(read_component(graph, v, members).edges) / kOrdinaryEdges;
    return 1 + size * size * size;
  }

  /// Weighs the fit as if there were at most so many rows.
  void limit_rows(double rows) {
    weight_ = std::min(1.0, rows / static_cast<double>(correlations_.rows));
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
        penalty += type == 0 ? edge_cost_ : (edge_cost_ + kSymmetricCost) / 2;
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
      thread_local ComponentFit component;
      const auto rows = static_cast<double>(correlations_.rows);
      std::sort(members.begin() + first, members.end());
      component.fit(correlations_, graph, Nodes(members).subspan(first), 0.1 / rows, 20);
      return std::min(rows * component.discrepancy(), kUnfittable);
    });
  }

  const Correlations& correlations_;
  double edge_cost_;
  double weight_ = 1;
  Moves moves_;
  const Graph& dag_;
  ScoreCache<double> cache_;
};

}  // namespace

Graph walk_on_fit(const Problem& problem, const Correlations& correlations, double edge_cost,
                  const Graph& dag, const Graph& thinned) {
  GaussianBic bic(problem, correlations, edge_cost, dag);
  Schedule schedule{"fitting graphs, round", 0, 6, 500, 5, 1.5};
  const auto stage = [&](const Graph& start, double rows, std::size_t rounds) {
    bic.limit_rows(rows);
    schedule.rounds = rounds;
    ++schedule.stream;
    return walk(problem, start, bic, schedule);
  };
  // Merging compares edges, so both graphs must be the same choice among their equivalents.
  const auto canonical = [&](const Graph& member) {
    const std::optional<Graph> same = is_chain_class(problem.family)
                                          ? triplex_equivalent(member, problem.family)
                                          : mag_of(pag_of(member));
    return same && problem.knowledge.is_obeyed_by(*same) ? *same : member;
  };
  constexpr double kMiddleRows = 1200;
  Graph best = dag;
  for (const auto& [start, first_rows] : {std::pair{&thinned, 200.0},
                                          {&thinned, 500.0},
                                          {&dag, 200.0},
                                          {&thinned, 350.0},
                                          {&thinned, 700.0}}) {
    Graph found = stage(stage(*start, first_rows, 3), kMiddleRows, 2);
    found = stage(found, INFINITY, static_cast<double>(correlations.rows) > kMiddleRows ? 1 : 0);
    best = merge(problem, canonical(found), canonical(best), bic);
    if (problem.context.should_stop()) break;
  }
  return stage(best, INFINITY, 3);
}

}  // namespace sepset
