#include "sepset/stats/gaussian_fit.hpp"

#include <gtest/gtest.h>

#include "sepset/equivalence/members.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

GaussianFit fit_graph(const Dataset& data, const Graph& graph, GraphClass family) {
  GaussianFit result = fit(data, {graph, family, {}}, Context::serial());
  EXPECT_TRUE(result.converged) << graph;
  return result;
}

// Between them, these have every kind of parameter, and parents inside a component.
std::vector<Model> varied_models() {
  return {{graph_of("P -> A; Q -> C; A -- B; B -- C; C -- D; A -- D; D -- E; E <-> F; P -> F"),
           GraphClass::mamp,
           {}},
          {graph_of("U -- V; V -> A; A -> B; B -> C; A <-> D; D <-> C; D <-> E; E <-> B"),
           GraphClass::mag,
           {}}};
}

}  // namespace

TEST(GaussianFit, IsExactForThePopulation) {
  Random random(1);
  for (const GraphClass family : kEveryClass) {
    for (int round = 0; round < 5; ++round) {
      const Graph graph = random_graph(family, 8, 2.5, random);
      const Dataset data{graph.names(), {}, 1000, {}, GaussianModel(graph, random).covariance()};
      EXPECT_LT(fit_graph(data, graph, family).deviance, 1e-6) << graph;
    }
  }
}

// Every other data set comes from an unrelated graph, as a poor fit has more local maxima.
TEST(GaussianFit, GivesAllMembersOneDeviance) {
  Random random(2);
  int compared = 0;
  for (const GraphClass family : {GraphClass::mamp, GraphClass::mag}) {
    for (int round = 0; round < 12; ++round) {
      const Graph graph = random_graph(family, 6, 2.4, random);
      const Graph truth = round % 2 == 0 ? graph : random_graph(GraphClass::dag, 6, 4, random);
      const Dataset data = sample(GaussianModel(truth, random), 100, random);
      const GaussianFit first = fit_graph(data, graph, family);
      for_each_member({graph, family, {}}, {family, true}, [&](const Graph& member) {
        const GaussianFit other = fit_graph(data, member, family);
        EXPECT_NEAR(other.deviance, first.deviance, 1e-5) << graph << " and " << member;
        EXPECT_NEAR(other.bic, first.bic, 1e-5);
        return ++compared > 0;
      });
    }
  }
  EXPECT_GT(compared, 200);
}

TEST(GaussianFit, FollowsItsSamplingLaws) {
  constexpr int kSamples = 300;
  Random random(3);
  for (const Model& model : varied_models()) {
    require_class(model.graph, model.family);
    const GaussianModel truth(model.graph, random);
    std::vector<GaussianFit> fits;
    std::vector<double> p_values;
    for (int i = 0; i < kSamples; ++i) {
      fits.push_back(fit_graph(sample(truth, 500, random), model.graph, model.family));
      p_values.push_back(std::exp(fits.back().log_p.value_or(NAN)));
    }
    // Kolmogorov's bound at the level 0.001.
    std::sort(p_values.begin(), p_values.end());
    for (int i = 0; i < kSamples; ++i) {
      ASSERT_NEAR(p_values[i], (i + 0.5) / kSamples, 1.95 / std::sqrt(kSamples)) << model.graph;
    }
    for (std::size_t k = 0; k < fits[0].estimates.size(); ++k) {
      double mean = 0;
      double square = 0;
      double error = 0;
      for (const GaussianFit& one : fits) {
        mean += one.estimates[k].value / kSamples;
        square += std::pow(one.estimates[k].value, 2) / kSamples;
        error += one.estimates[k].standard_error / kSamples;
      }
      EXPECT_NEAR(std::sqrt(square - mean * mean) / error, 1, 0.15)
          << model.graph.describe(fits[0].estimates[k].edge);
    }
  }
}

}  // namespace sepset
