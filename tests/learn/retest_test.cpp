// On categories, the default must find the triplexes that no DAG has, and seldom touch true DAGs.
#include <gtest/gtest.h>

#include "sepset/equivalence/essential.hpp"
#include "sepset/learn/learn.hpp"
#include "sepset/simulate/categorical.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// X0 -> X1, X2 <- X3, and an edge of this type between X1 and X2.
Graph two_triplexes(Ends middle) {
  Graph graph = graph_of("X0 -> X1; X3 -> X2");
  graph.set(1, 2, middle);
  return graph;
}

Dataset categories_from(const Graph& graph, std::size_t rows, Random& random) {
  const Network network = random_categorical_model(graph, 3, random);
  NetworkSampler sampler(network);
  Dataset data = uniform_categories(std::vector<std::size_t>(graph.size(), 3), rows, random);
  for (std::size_t r = 0; r < data.rows; ++r) {
    const std::span<const Level> row = sampler.draw(random);
    for (Node v = 0; v < graph.size(); ++v) data.columns[v].codes[r] = row[v];
  }
  return data;
}

Graph retested(const Dataset& data, const LearnOptions& options) {
  return learn(data, options, Context::serial()).diagram.graph;
}

TEST(Retest, FindsTheTriplexThatADagGivesUp) {
  Random random(1);
  for (const GraphClass family :
       {GraphClass::mamp, GraphClass::amp, GraphClass::mvr, GraphClass::mag}) {
    const Graph truth = two_triplexes(family == GraphClass::amp ? kLine : kBidirected);
    const Graph essential = essential_of(truth, family);
    int found = 0;
    int found_without = 0;
    for (int i = 0; i < 20; ++i) {
      const Dataset data = categories_from(truth, family == GraphClass::amp ? 4000 : 2000, random);
      found += retested(data, {.family = family}) == essential ? 1 : 0;
      found_without +=
          retested(data, {.family = family, .skip = {Stage::retest}}) == essential ? 1 : 0;
    }
    EXPECT_GE(found, 17) << kGraphClasses(family);
    EXPECT_GT(found, found_without) << kGraphClasses(family);
  }
}

// X1 and X3 are labels, and X0 and X2 numbers. X1 and X2 have a hidden cause.
Dataset mixed_from_two_triplexes(std::size_t rows, Random& random) {
  Dataset data = uniform_categories({3, 3, 3, 3}, rows, random);
  data.columns[0] = data.columns[2] = Column();
  for (std::size_t r = 0; r < rows; ++r) {
    const double cause = random.normal();
    const double hidden = random.normal();
    const std::array scores = {cause + random.normal(), hidden + random.normal(), random.normal()};
    data.columns[0].values.push_back(cause);
    data.columns[1].codes[r] =
        static_cast<Level>(std::ranges::max_element(scores) - scores.begin());
    data.columns[2].values.push_back(data.columns[3].codes[r] + hidden + random.normal());
  }
  return data;
}

TEST(Retest, FindsAHiddenCauseOfALabelAndANumber) {
  Random random(3);
  for (const GraphClass family : {GraphClass::mamp, GraphClass::mvr, GraphClass::mag}) {
    const Graph essential = essential_of(two_triplexes(kBidirected), family);
    int found = 0;
    for (int i = 0; i < 5; ++i) {
      const Dataset data = mixed_from_two_triplexes(4000, random);
      found += retested(data, {.family = family}) == essential ? 1 : 0;
    }
    EXPECT_GE(found, 4) << kGraphClasses(family);
  }
}

TEST(Retest, RemovesTheStandInsForLines) {
  Random random(4);
  int found = 0;
  int found_without = 0;
  for (int i = 0; i < 6; ++i) {
    const Graph truth = random_graph(GraphClass::amp, 10, 2.4, random);
    const Graph essential = essential_of(truth, GraphClass::mamp);
    const Dataset data = categories_from(truth, 5000, random);
    found += retested(data, {}) == essential ? 1 : 0;
    found_without += retested(data, {.skip = {Stage::retest}}) == essential ? 1 : 0;
  }
  EXPECT_GE(found, 4);
  EXPECT_GT(found, found_without);
}

TEST(Retest, ObeysKnowledgeAndTheDepth) {
  Random random(1);
  const Dataset data = categories_from(two_triplexes(kBidirected), 2000, random);
  LearnOptions options;
  options.knowledge.required.emplace_back(data.names[1], data.names[2]);
  EXPECT_EQ(learn(data, options, Context::serial()).member.value_or(Graph(data.names)).ends(1, 2),
            kArrow);
  EXPECT_EQ(retested(data, {.max_depth = 0}),
            retested(data, {.max_depth = 0, .skip = {Stage::retest}}));
}

// Of ten random DAGs of this degree, how many the stage changes.
int changed_dags(double degree) {
  Random random(2);
  int changed = 0;
  for (int i = 0; i < 10; ++i) {
    const Graph dag = random_graph(GraphClass::dag, 12, degree, random);
    const Dataset data =
        sample(random_network(dag, {.fewest_levels = 3, .most_levels = 3}, random), 3000, random);
    changed += retested(data, {}) == retested(data, {.skip = {Stage::retest}}) ? 0 : 1;
  }
  return changed;
}

TEST(Retest, LeavesNoiseAlone) { EXPECT_EQ(changed_dags(0), 0); }

TEST(Retest, SeldomChangesATrueDag) { EXPECT_LE(changed_dags(2.5), 2); }

}  // namespace
}  // namespace sepset
