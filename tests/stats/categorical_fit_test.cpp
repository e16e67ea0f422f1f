#include "sepset/stats/fit/categorical_fit.hpp"

#include <gtest/gtest.h>

#include <map>

#include "sepset/equivalence/members.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/imsets/heads.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

CategoricalFit fit_table(const Dataset& data, const Graph& graph,
                         GraphClass family = GraphClass::mag) {
  CategoricalFit result = fit_categories(data, {graph, family, {}}, Context::serial());
  EXPECT_TRUE(result.converged) << graph;
  return result;
}

// A network with a hidden common parent in place of each `<->` edge. Those come last.
Network with_hidden_parents(const Graph& graph, const NetworkShape& shape, Random& random) {
  DiagramBuilder builder;
  for (const std::string& name : graph.names().all()) builder.node(name);
  for (const Edge& edge : graph.edges()) {
    const Node source =
        edge.ends == kArrow ? edge.from : builder.node(fmt::format("zz{}x{}", edge.from, edge.to));
    builder.edge(source, edge.to, kArrow);
    if (source != edge.from) builder.edge(source, edge.from, kArrow);
  }
  return random_network(std::move(builder).build({}).graph, shape, random);
}

using LevelCounter = std::map<std::vector<Level>, double>;

LevelCounter count_levels(const Dataset& data, const std::vector<Node>& nodes) {
  LevelCounter counts;
  std::vector<Level> key(nodes.size());
  for (std::size_t r = 0; r < data.rows; ++r) {
    for (std::size_t i = 0; i < nodes.size(); ++i) key[i] = data.columns[nodes[i]].codes[r];
    ++counts[key];
  }
  return counts;
}

double sum_n_log_n(const Dataset& data, const NodeSet& nodes) {
  double sum = 0;
  for (const auto& [key, count] : count_levels(data, nodes)) sum += count * std::log(count);
  return sum;
}

// Each node is a function of its parents and of a coin of its own. There is one row for each way
// that the coins can fall, so the rows are exactly the population of a model.
Dataset exact_population(const Graph& mag, Random& random) {
  const Network network = with_hidden_parents(mag, {}, random);
  const Graph& dag = network.graph;
  Dataset data{mag.names(), all_nodes(mag.size()), std::size_t{1} << dag.size(), {}, {}};
  data.columns.resize(dag.size());
  for (const Node v : topological_order(dag)) {
    const Level levels = v < mag.size() && random.chance(0.4) ? 3 : 2;
    Column& column = data.columns[v];
    column.kind = ColumnKind::label;
    for (Level level = 0; level < levels; ++level) column.levels.push_back(std::to_string(level));
    const std::uint64_t salt = random.bits();
    const NodeSet parents = dag.parents(v);
    for (std::size_t r = 0; r < data.rows; ++r) {
      std::uint64_t key = salt;
      for (const Node parent : parents) key = mix(key + data.columns[parent].codes[r]);
      const std::uint64_t noise = r >> v & 1;
      const bool listens = !parents.empty() && (noise == 1 || key % 3 == 0);
      column.codes.push_back(static_cast<Level>(listens ? mix(key + noise) % levels : noise));
    }
  }
  data.columns.resize(mag.size());
  return data;
}

}  // namespace

TEST(CategoricalFit, HasTheClosedFormOfADag) {
  Random random(1);
  for (const Node nodes : {3, 5, 7, 60}) {
    const Graph dag = random_graph(GraphClass::dag, nodes, 1.5, random);
    const Network truth =
        random_network(random_graph(GraphClass::dag, nodes, 2, random), {2, 4}, random);
    const Dataset data = sample(truth, 400, random);
    double likelihood = 0;
    for (Node v = 0; v < nodes; ++v)
      likelihood += sum_n_log_n(data, with(dag.parents(v), v)) - sum_n_log_n(data, dag.parents(v));
    const double saturated = sum_n_log_n(data, all_nodes(nodes)) - sum_n_log_n(data, {});
    const CategoricalFit result = fit_table(data, dag, GraphClass::dag);
    EXPECT_NEAR(result.log_likelihood, likelihood, 1e-7);
    EXPECT_NEAR(result.deviance.value_or(NAN), 2 * (saturated - likelihood), 1e-7);
  }
}

// These populations have many empty cells, so the maximum lies on the boundary.
TEST(CategoricalFit, IsExactForThePopulation) {
  Random random(2);
  int joint_heads = 0;
  for (int round = 0; round < 40; ++round) {
    const Graph mag =
        random_graph(round % 2 == 0 ? GraphClass::mvr : GraphClass::mag, 5, 2, random);
    if (mag.has_edge_type(kLine)) continue;
    const Dataset data = exact_population(mag, random);
    const auto is_flat = [&](Node v) { return count_levels(data, {v}).size() < 2; };
    if (std::ranges::any_of(all_nodes(mag.size()), is_flat)) continue;
    const CategoricalFit result = fit_table(data, mag);
    EXPECT_LT(result.deviance.value_or(NAN), 1e-3) << mag;
    for (const HeadProbabilities& table : result.tables) {
      joint_heads += table.head.size() > 1 ? 1 : 0;
      std::vector<Node> nodes = table.tail;
      nodes.insert(nodes.end(), table.head.begin(), table.head.end());
      const LevelCounter counts = count_levels(data, nodes);
      auto next = counts.begin();
      for (const HeadProbabilities::Row& row : table.rows) {
        for (const double probability : row.probabilities) {
          const double count = probability * static_cast<double>(row.rows);
          if (count < 0.5) continue;
          ASSERT_NE(next, counts.end());
          ASSERT_NEAR(count, next++->second, 0.05) << mag;
        }
      }
      EXPECT_EQ(next, counts.end());
    }
  }
  EXPECT_GT(joint_heads, 30);
}

// The data come from an unrelated graph, and every other table has empty cells.
TEST(CategoricalFit, GivesAllMembersOneDeviance) {
  Random random(3);
  int compared = 0;
  for (int round = 0; round < 14; ++round) {
    const Graph graph = random_graph(round < 6 ? GraphClass::mvr : GraphClass::mag, 5, 2, random);
    const Network truth =
        random_network(random_graph(GraphClass::dag, 5, 2, random), {2, 3, 2}, random);
    const Dataset data = sample(truth, round % 2 == 0 ? 150 : 3000, random);
    std::optional<CategoricalFit> first;
    int members = 0;
    for_each_member({graph, GraphClass::mag, {}}, {GraphClass::mag}, [&](const Graph& member) {
      const CategoricalFit other = fit_table(data, member);
      if (!first) first = other;
      EXPECT_NEAR(other.bic, first->bic, 1e-4) << graph << " and " << member;
      EXPECT_NEAR(other.deviance.value_or(NAN), first->deviance.value_or(NAN), 1e-4);
      EXPECT_EQ(other.df, first->df);
      ++compared;
      return ++members < 5;
    });
  }
  EXPECT_GT(compared, 35);
}

TEST(CategoricalFit, CountsTheParametrizingSets) {
  Random random(4);
  for (int round = 0; round < 10; ++round) {
    const Graph admg = random_graph(GraphClass::admg, 5, 1.6, random);
    const Dataset data = uniform_categories({2, 3, 2, 4, 2}, 500, random);
    std::size_t expected = 0;
    for_each_parametrizing_set(admg, kAnySize, [&](const NodeSet& set) {
      std::size_t product = 1;
      for (const Node v : set) product *= data.columns[v].levels.size() - 1;
      expected += product;
    });
    const CategoricalFit result = fit_table(data, admg, GraphClass::admg);
    EXPECT_EQ(result.parameters, expected) << admg;
    EXPECT_EQ(result.df, 95 - expected);
  }
}

// No DAG has the separations of these, and in the second a district has a parent among its
// descendants.
TEST(CategoricalFit, FollowsTheChiSquaredLaw) {
  constexpr int kSamples = 120;
  Random random(5);
  for (const auto& [text, levels] : {std::pair("A -> B; B <-> C; D -> C", 3U),
                                     std::pair("A -> B; B -> C; A <-> D; D <-> C", 2U)}) {
    const Graph graph = graph_of(text);
    const Network truth = with_hidden_parents(graph, {2, levels, 2}, random);
    std::vector<double> p_values;
    p_values.reserve(kSamples);
    for (int i = 0; i < kSamples; ++i)
      p_values.push_back(
          std::exp(fit_table(sample(truth, 3000, random), graph).log_p.value_or(NAN)));
    // Kolmogorov's bound at the level 0.001.
    std::ranges::sort(p_values);
    for (int i = 0; i < kSamples; ++i)
      ASSERT_NEAR(p_values[i], (i + 0.5) / kSamples, 1.95 / std::sqrt(kSamples)) << graph;
  }
}

}  // namespace sepset
