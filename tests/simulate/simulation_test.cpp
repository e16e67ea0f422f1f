#include <gtest/gtest.h>

#include <set>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// Takes the given nodes out of the covariance matrix one at a time.
double swept_correlation(std::vector<double> matrix, Node n, const Statement& statement) {
  for (const Node z : statement.given) {
    const std::vector<double> row(&matrix[z * n], &matrix[z * n] + n);
    for (Node i = 0; i < n * n; ++i) matrix[i] -= row[i / n] * row[i % n] / row[z];
  }
  const Node x = statement.x;
  const Node y = statement.y;
  return matrix[x * n + y] / std::sqrt(matrix[x * n + x] * matrix[y * n + y]);
}

}  // namespace

TEST(RandomGraph, IsOfItsClassWithTheAskedEdges) {
  Random random(1);
  for (const GraphClass family : kEveryClass) {
    for (int i = 0; i < 300; ++i) {
      const Node nodes = 1 + i % 20;
      const double degree = i < 20 ? nodes - 1 : random.uniform(0, nodes - 1);
      const Graph graph = random_graph(family, nodes, degree, random);
      ASSERT_TRUE(belongs_to(graph, family)) << family << ": " << graph;
      const std::size_t asked = std::lround(nodes * degree / 2);
      ASSERT_TRUE(graph.edge_count() == asked ||
                  (family == GraphClass::mag && graph.edge_count() > asked));
    }
    EXPECT_THROW(random_graph(family, 3, 5, random), Error);
  }
}

TEST(RandomGraph, ReachesEveryGraphOnThreeNodes) {
  Random random(2);
  for (const GraphClass family : kEveryClass) {
    std::set<std::vector<Edge>> unseen;
    for_each_graph(family, 3, [&](const Graph& graph) { unseen.insert(graph.edges()); });
    for (int i = 0; i < 200'000 && !unseen.empty(); ++i) {
      const double degree = random.uniform(0, family == GraphClass::admg ? 4 : 2);
      unseen.erase(random_graph(family, 3, degree, random).edges());
    }
    EXPECT_EQ(unseen.size(), 0) << family;
  }
}

TEST(RandomGraph, MampHasEveryFeatureOfItsClass) {
  Random random(3);
  const Graph graph = random_graph(GraphClass::mamp, 4000, 3, random);
  std::map<Ends, double> share;
  std::vector<Edge> lines;
  int cliques_at_spouses = 0;
  for (const Edge& edge : graph.edges()) {
    share[edge.ends] += 1.0 / 6000;
    if (edge.ends == kLine) lines.push_back(edge);
    if (edge.ends == kBidirected && graph.neighbours(edge.to).size() > 1) ++cliques_at_spouses;
  }
  EXPECT_NEAR(share[kLine], 0.2, 0.04);
  EXPECT_NEAR(share[kBidirected], 0.2, 0.04);
  EXPECT_GT(cliques_at_spouses, 0);
  EXPECT_FALSE(edges_on_holes(Graph(graph.names(), lines), graph).empty());
}

TEST(Gaussian, PartialCorrelationsVanishExactlyAtSeparations) {
  Random random(4);
  const std::vector<Statement> statements = every_statement(6);
  for (const GraphClass family : kEveryClass) {
    for (int i = 0; i < (family == GraphClass::mamp ? 300 : 30); ++i) {
      const Graph graph = random_graph(family, 6, random.uniform(1.5, 4), random);
      const std::vector<double> covariance = GaussianModel(graph, random).covariance();
      const SeparationKey key = separation_key(graph);
      for (std::size_t k = 0; k < key.size(); ++k) {
        const double r = swept_correlation(covariance, 6, statements[k]);
        ASSERT_EQ(std::abs(r) < 1e-12, key[k]) << r << " in " << graph;
      }
    }
  }
}

TEST(Gaussian, RowsHaveThePopulationCovariance) {
  Random random(5);
  const GaussianModel model(graph_of("A -> B; B -- C; B -- D; C <-> E; D <-> E"), random);
  const Dataset data = sample(model, 40'000, random);
  const std::vector<double> covariance = model.covariance();
  for (std::size_t i = 0; i < covariance.size(); ++i) {
    const auto& x = data.columns[i / 5].values;
    const auto& y = data.columns[i % 5].values;
    EXPECT_NEAR(std::inner_product(x.begin(), x.end(), y.begin(), 0.0) / 40'000, covariance[i],
                0.04);
  }
}

TEST(Gaussian, VariancesStayBoundedAlongPaths) {
  Random random(6);
  const std::vector<double> covariance =
      GaussianModel(random_graph(GraphClass::dag, 100, 20, random), random).covariance();
  EXPECT_LT(*std::max_element(covariance.begin(), covariance.end()), 200);
}

TEST(Network, FrequenciesFollowTheTables) {
  Random random(7);
  const Network network = random_network(graph_of("C -> A; B -> A"), {3, 3, 2}, random);
  const Dataset data = sample(network, 100'000, random);
  std::vector<double> frequency(27);
  for (std::size_t i = 0; i < data.rows; ++i) {
    const auto code = [&](Node v) { return data.columns[v].codes[i]; };
    frequency[code(1) * 9 + code(2) * 3 + code(0)] += 1e-5;
  }
  const auto& tables = network.tables;
  for (std::size_t i = 0; i < 27; ++i) {
    EXPECT_NEAR(frequency[i], tables[1][i / 9] * tables[2][i / 3 % 3] * tables[0][i], 0.004);
  }
}

TEST(Network, RowsHaveTheVarianceOfTheirDirichletDistribution) {
  Random random(8);
  for (const double concentration : {0.001, 0.5, 4.0}) {
    const Network network =
        random_network(Graph(Names::numbered(5000)), {2, 2, concentration}, random);
    double variance = 0;
    for (const auto& table : network.tables) variance += std::pow(table[0] - 0.5, 2) / 5000;
    EXPECT_NEAR(variance * (8 * concentration + 4), 1, 0.06);
  }
}

TEST(Network, RefusesTablesPastTheLimit) {
  Random random(9);
  EXPECT_THROW(random_network(random_graph(GraphClass::dag, 70, 69, random), {}, random), Error);
}

}  // namespace sepset
