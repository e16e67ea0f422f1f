// Calibration of the tests, and learning, on mixed columns and with missing values.
#include <gtest/gtest.h>

#include "sepset/learn/learn.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

void make_categorical(Column& column) {
  column.kind = ColumnKind::label;
  column.levels = {"a", "b", "c"};
  for (const double value : std::exchange(column.values, {}))
    column.codes.push_back(value < -0.6 ? 0 : (value < 0.5 ? 1 : 2));
}

// X0 <- X2 -> X1, with each column a category if its bit is set.
Dataset fork_sample(int categorical, Random& random) {
  constexpr std::size_t kRows = 400;
  Dataset data{Names::numbered(3), all_nodes(3), kRows, std::vector<Column>(3), {}};
  for (std::size_t r = 0; r < kRows; ++r) data.columns[2].values.push_back(random.normal());
  if ((categorical & 4) != 0) make_categorical(data.columns[2]);
  for (const Node v : {0, 1}) {
    for (std::size_t r = 0; r < kRows; ++r) {
      const Column& cause = data.columns[2];
      data.columns[v].values.push_back(
          0.7 * (cause.is_categorical() ? cause.codes[r] - 1 : cause.values[r]) + random.normal());
    }
    if ((categorical >> v & 1) != 0) make_categorical(data.columns[v]);
  }
  return data;
}

TEST(MixedData, EachTestHoldsItsLevelAndHasPowerSlow) {
  Random random(1);
  for (int categorical = 0; categorical < 8; ++categorical) {
    int false_alarms = 0;
    int detections = 0;
    for (int i = 0; i < 600; ++i) {
      Dataset data = fork_sample(categorical, random);
      if (i % 2 == 0) punch_holes(data, all_nodes(3), 0.1, random);
      const Statistics statistics(data, std::nullopt, Context::serial());
      false_alarms += statistics.test().test(0, 1, std::array{2}).p() < 0.05 ? 1 : 0;
      detections += statistics.test().test(0, 2, std::array{1}).p() < 0.05 ? 1 : 0;
    }
    EXPECT_NEAR(false_alarms / 600.0, 0.05, 0.03) << "categories " << categorical;
    EXPECT_GT(detections, 580) << "categories " << categorical;
  }
}

TEST(MixedData, TheMixedTestHoldsItsLevelInStrataOfFewRows) {
  Random random(4);
  int false_alarms = 0;
  for (int i = 0; i < 400; ++i) {
    const Dataset data = uniform_categories({3, 3, 3, 3, 3, 3}, 1500, random);
    const Statistics statistics(data, TestKind::mixed, Context::serial());
    false_alarms += statistics.test().test(0, 1, std::array{2, 3, 4, 5}).p() < 0.05 ? 1 : 0;
  }
  EXPECT_NEAR(false_alarms / 400.0, 0.05, 0.03);
}

TEST(MixedData, IsLearnedWithoutACompleteRowAndInAnyOrder) {
  const Graph truth = graph_of("A -> C; B -> C; C -> D; E -> F; G -> F");
  for (const std::vector<Node>& categories : {std::vector<Node>{}, {3, 5}}) {
    Random random(2);
    Dataset data = sample(GaussianModel(truth, random), 4000, random);
    for (std::size_t r = 0; r < data.rows; ++r) {
      Column& column = data.columns[std::array{0, 1, 2, 4, 6}[r % 5]];
      column.values[r] = NAN;
      ++column.missing;
    }
    for (const Node v : categories) make_categorical(data.columns[v]);
    EXPECT_EQ(learn(data).diagram.graph, truth);
    EXPECT_EQ(learn(reversed(data), {}, Context::serial()).diagram.graph, truth);
  }
}

TEST(MixedData, ManyCurvedParentsGainWhatTheyWouldIfAddedLast) {
  Random random(5);
  Dataset data{Names::numbered(9), all_nodes(9), 1000, std::vector<Column>(9), {}};
  for (std::size_t r = 0; r < data.rows; ++r) {
    double sum = random.normal();
    for (Node v = 1; v < 9; ++v) {
      const double x = data.columns[v].values.emplace_back(random.normal());
      sum += v < 4 ? 0.4 * x * x : (v < 8 ? 0.5 * x : 0);
    }
    data.columns[0].values.push_back(sum);
  }
  const Statistics statistics(data, std::nullopt, {});
  const std::unique_ptr<LocalScore> score = statistics.model().score(2, {});
  const NodeSet parents = without(all_nodes(9), 0);
  std::vector<LocalScore::Rival> found;
  ASSERT_TRUE(score->rivals(0, parents, {}, found));
  ASSERT_EQ(found.size(), parents.size());
  for (const auto& [parent, node, gain] : found) {
    EXPECT_EQ(gain > 0, parent < 8);
    EXPECT_NEAR(gain, score->gain(0, without(parents, parent), node), 0.1 * std::abs(gain));
  }
}

TEST(MixedData, LabelsWithHolesMayActTogetherBesideANumber) {
  Random random(6);
  Dataset data = uniform_categories({2, 2, 2, 2, 2}, 3000, random);
  data.columns[4] = {};
  for (std::size_t r = 0; r < data.rows; ++r) {
    const bool a = random.chance(0.3);
    const bool b = random.chance(0.3);
    data.columns[0].codes[r] = a ? 1 : 0;
    data.columns[1].codes[r] = b ? 1 : 0;
    for (const Node v : {2, 3}) data.columns[v].codes[r] = (a != b) != random.chance(0.2) ? 1 : 0;
    data.columns[4].values.push_back(random.normal());
  }
  punch_holes(data, all_nodes(4), 0.03, random);
  EXPECT_EQ(learn(data).diagram.graph,
            Graph(data.names, std::vector<Edge>{
                                  {0, 2, kArrow}, {1, 2, kArrow}, {0, 3, kArrow}, {1, 3, kArrow}}));
}

TEST(MixedData, CategoriesAreScoredOnTheRowsAskedFor) {
  Random random(3);
  Dataset data = uniform_categories({3, 2, 4}, 500, random);
  punch_holes(data, std::array{2}, 0.5, random);
  const Statistics statistics(data, std::nullopt, {});
  const std::unique_ptr<LocalScore> score = statistics.model().score(2, {});
  // Half the rows have about half the log-likelihood, and independent columns gain nothing.
  EXPECT_NEAR(score->value(0, {}, std::array{2}) / score->value(0, {}, {}), 0.5, 0.06);
  EXPECT_LT(score->gain(0, std::array{1}, 2), 0);
}

}  // namespace
}  // namespace sepset
