#include "sepset/stats/fit/identification.hpp"

#include <gtest/gtest.h>

#include <map>

#include "sepset/graph/traversal.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "sepset/stats/gaussian_fit.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// Linear equations on an ADMG, with known parameters and the covariances that follow from them.
class KnownEquations {
 public:
  KnownEquations(const Graph& graph, Random& random)
      : size_(graph.size()), covariance_(size_, std::vector<double>(size_)) {
    for (Node v = 0; v < size_; ++v) {
      parameters_[{v, v, kBidirected}] = covariance_[v][v] =
          random.uniform(1, 2) + static_cast<double>(graph.spouses(v).size());
    }
    for (const Edge& edge : graph.edges()) {
      const double value = parameters_[edge] = random.uniform(0.4, 0.9);
      if (edge.ends != kBidirected) continue;
      covariance_[edge.from][edge.to] = covariance_[edge.to][edge.from] = value;
    }
    for (const Node v : topological_order(graph)) {
      for (const Node parent : graph.parents(v)) {
        const double weight = parameters_[{parent, v, kArrow}];
        for (Node w = 0; w < size_; ++w) covariance_[v][w] += weight * covariance_[parent][w];
        for (Node w = 0; w < size_; ++w) covariance_[w][v] += weight * covariance_[w][parent];
      }
    }
  }

  void condition_on(Node s) {
    const std::vector<double> with_s = covariance_[s];
    for (Node v = 0; v < size_; ++v) {
      for (Node w = 0; w < size_; ++w) covariance_[v][w] -= with_s[v] * with_s[w] / with_s[s];
    }
  }

  std::vector<double> covariance_of(const NodeSet& nodes) const {
    std::vector<double> entries;
    for (const Node v : nodes) {
      for (const Node w : nodes) entries.push_back(covariance_[v][w]);
    }
    return entries;
  }

  // Throws for an edge that the graph lacks.
  double parameter(const Edge& edge) const { return parameters_.at(edge); }

 private:
  Node size_;
  std::vector<std::vector<double>> covariance_;
  std::map<Edge, double> parameters_;
};

}  // namespace

// With the population's covariances, each estimate must be the true parameter. And a coefficient
// that the MAG has too must be withheld only where the MAG's value is wrong.
TEST(Identification, KeepsExactlyTheTrueCoefficients) {
  Random random(1);
  std::map<EstimateKind, int> kept;
  int confounded = 0;
  for (int round = 0; round < 300; ++round) {
    const GraphClass family = round % 2 == 0 ? GraphClass::dag : GraphClass::admg;
    Diagram diagram{random_graph(family, 7, 2.6, random), Kind::dag};
    KnownEquations truth(diagram.graph, random);
    if (round % 3 != 0) diagram.node_attributes[0]["latent"] = "";
    if (round % 5 < 2) {
      diagram.node_attributes[1]["selected"] = "";
      truth.condition_on(1);
    }
    const Model model = read_observed_model(diagram);
    const NodeSet observed = diagram.graph.names().at(model.graph.names().all());
    const Dataset data{model.graph.names(), {}, 100'000'000, {}, truth.covariance_of(observed)};
    const auto error_of = [&](const Estimate& estimate) {
      const auto& [from, to, ends] = estimate.edge;
      return std::abs(estimate.value - truth.parameter({observed[from], observed[to], ends}));
    };

    const GaussianFit result = fit(data, model, Context::serial());
    for (const Estimate& estimate : result.estimates) {
      EXPECT_LT(error_of(estimate), 1e-4) << diagram.graph << " in round " << round;
      kept[estimate.kind] += result.through_mag ? 1 : 0;
    }
    EXPECT_EQ(result.estimates.size() + result.withheld.size(),
              observed.size() + diagram.graph.induced(observed).edge_count());

    const GaussianFit of_mag = fit(data, read_model(result.member), Context::serial());
    for (const WithheldParameter& withheld : result.withheld) {
      for (const Estimate& estimate : of_mag.estimates) {
        if (estimate.kind != EstimateKind::coefficient || estimate.edge != withheld.edge) continue;
        EXPECT_GT(error_of(estimate), 1e-6) << diagram.graph << ": " << withheld.reason;
        ++confounded;
      }
    }
  }
  EXPECT_GT(kept[EstimateKind::coefficient], 500);
  EXPECT_GT(kept[EstimateKind::variance], 500);
  EXPECT_GT(kept[EstimateKind::covariance], 20);
  EXPECT_GT(confounded, 50);
}

}  // namespace sepset
