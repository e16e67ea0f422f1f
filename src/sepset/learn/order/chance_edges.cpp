#include "sepset/learn/order/chance_edges.hpp"

namespace sepset {
namespace {

struct WeighedEdge {
  double log_bayes_factor;
  Edge edge;
};

void keep_the_best(std::vector<WeighedEdge> edges, double pairs, Graph& dag) {
  std::ranges::stable_sort(edges, std::greater(), &WeighedEdge::log_bayes_factor);
  for (; !edges.empty(); edges.pop_back()) {
    if (edges.back().log_bayes_factor >= std::log(pairs / static_cast<double>(edges.size())))
      return;
    dag.set(edges.back().edge.from, edges.back().edge.to, std::nullopt);
  }
}

}  // namespace

void remove_chance_edges(const Problem& problem, const LocalScore& score, Graph& dag) {
  for (const auto& [a, b] : score.unconfirmed(dag)) {
    if (problem.may_part(a, b)) dag.set(a, b, std::nullopt);
  }
  const auto pairs_among = [](double count) { return count * (count - 1) / 2; };
  const auto variables = static_cast<double>(problem.variables.size());
  std::vector<bool> has_strong_edge(dag.size());
  std::vector<WeighedEdge> weak;
  for (const Edge& edge : dag.edges()) {
    const double evidence =
        score.log_bayes_factor(edge.to, without(dag.parents(edge.to), edge.from), edge.from);
    if (evidence < std::log(pairs_among(variables)) && problem.may_part(edge.from, edge.to)) {
      weak.push_back({evidence, edge});
    } else {
      has_strong_edge[edge.from] = has_strong_edge[edge.to] = true;
    }
  }
  std::array<std::vector<WeighedEdge>, 3> by_strong_ends;
  for (const WeighedEdge& each : weak) {
    by_strong_ends[int{has_strong_edge[each.edge.from]} + int{has_strong_edge[each.edge.to]}]
        .push_back(each);
  }
  const auto tied = static_cast<double>(std::ranges::count(has_strong_edge, true));
  keep_the_best(by_strong_ends[0], pairs_among(variables - tied), dag);
  keep_the_best(by_strong_ends[1], (variables - tied) * tied, dag);
}

}  // namespace sepset
