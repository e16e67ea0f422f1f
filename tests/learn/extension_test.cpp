// What docs/development.md promises to someone who extends the learner.
#include <gtest/gtest.h>

#include "sepset/equivalence/essential.hpp"
#include "sepset/learn/analysis.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/stats/scores/function_score.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"
#include "sepset/stats/scores/score_test.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// The model of the manual: numbers that are linear in their signs.
class SignModel : public StatisticalModel {
 public:
  SignModel(Dataset data, const Context& context)
      : correlations_(correlations(signs_of(std::move(data)), context)),
        judge_(correlations_, 2),
        test_(judge_) {}

  const IndependenceTest& test() const override { return test_; }

  std::unique_ptr<LocalScore> score(double penalty, const Context& /*context*/) const override {
    return std::make_unique<GaussianScore>(correlations_, penalty);
  }

 private:
  static Dataset signs_of(Dataset data) {
    for (Column& column : data.columns) {
      for (double& value : column.values) value = value > 0 ? 1 : -1;
    }
    return data;
  }

  Correlations correlations_;
  GaussianScore judge_;
  ScoreTest test_;
};

TEST(Extension, AModelIsOneClassAndOneRow) {
  add_model(
      {"signs", "numbers", [](const Dataset& data) { return !data.is_categorical(0); },
       [](SharedStatistics& shared, const Context& context) -> std::unique_ptr<StatisticalModel> {
         return std::make_unique<SignModel>(shared.data(), context);
       }});
  // Only the sizes of A and D are related, which this model cannot see.
  Random random(1);
  Dataset data = sample(GaussianModel(graph_of("A -> C; B -> C; D"), random), 3000, random);
  for (std::size_t r = 0; r < data.rows; ++r)
    data.columns[3].values[r] = std::copysign(data.columns[0].values[r], data.columns[3].values[r]);
  const Analysis run = analyse(data, {.model = "signs"}, {.replicates = 3, .evidence = true});
  EXPECT_EQ(run.learned.diagram.graph, graph_of("A -> C; B -> C; D"));
  EXPECT_EQ(run.learned.options.model, "signs");
  EXPECT_EQ(run.support.share(0, 2), 1);
  EXPECT_THROW(learn(data, {.model = "categorical"}), Error);
  EXPECT_THROW(learn(data, {.model = "no such"}), Error);
}

TEST(Extension, AScoreOfOnesOwnServesEverySearch) {
  Random random(2);
  const Graph truth = graph_of("A -> B; B -> D; C -> D; D -> E");
  const Dataset data = sample(GaussianModel(truth, random), 5000, random);
  const Correlations r = correlations(data, {});
  const GaussianScore bic(r, 2);
  const FunctionScore score(
      [&](Node child, Nodes parents) { return bic.value(child, parents, {}); });
  for (const SearchKind search : {SearchKind::order, SearchKind::stable}) {
    EXPECT_EQ(learn(data.names, score, {.search = search}).diagram.graph,
              essential_of(truth, GraphClass::mamp));
  }
}

TEST(Extension, EachStageCanBeLeftOut) {
  Random random(3);
  const Graph truth = graph_of("A -> B; B <-> C; D -> C");
  const Dataset data = sample(GaussianModel(truth, random), 20000, random);
  const auto without = [&](const std::vector<Stage>& skip) {
    return learn(data, {.skip = skip}).diagram.graph;
  };
  EXPECT_EQ(without({Stage::thin}), truth);
  EXPECT_EQ(without({Stage::refine}), truth);
  EXPECT_EQ(without({Stage::thin, Stage::refine}).edge_count(), 4);
  EXPECT_EQ(without({Stage::order, Stage::thin, Stage::refine, Stage::orient}),
            graph_of("A -> B; A -> C; B -> C; A -> D; B -> D; C -> D"));
}

// The second parent shifts the child a little, in every stratum of a first that has many levels.
TEST(Categories, AWeakParentBesideAStrongOneIsFound) {
  Network network{graph_of("A -> C; B -> C"), all_nodes(3), {}, {}};
  for (const int count : {12, 4, 12}) {
    auto& levels = network.levels.emplace_back();
    for (int i = 0; i < count; ++i) levels.push_back(fmt::format("s{}", i));
  }
  allocate_tables(network);
  for (int a = 0; a < 12; ++a) network.tables[0][a] = (a % 2 == 0 ? 1.7 : 0.3) / 12;
  std::ranges::fill(network.tables[1], 1.0 / 4);
  for (int a = 0; a < 12; ++a) {
    for (int b = 0; b < 4; ++b) {
      double* row = &network.tables[2][(a * 4 + b) * 12];
      row[a] = 0.3 + 0.07 * b;
      row[(a + 1) % 12] = 0.5 - 0.07 * b;
      row[(a + 2) % 12] = 0.2;
    }
  }
  Random random(4);
  const Dataset data = sample(network, 8000, random);
  const Statistics statistics(data, std::nullopt, {});
  const std::unique_ptr<LocalScore> score = statistics.model().score(2, {});
  EXPECT_LT(score->rough()->gain(2, std::array{0}, 1), 0);
  EXPECT_GT(score->gain(2, std::array{0}, 1), 20);
  EXPECT_EQ(learn(data).diagram.graph, network.graph);
}

}  // namespace
}  // namespace sepset
