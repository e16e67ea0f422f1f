#include <gtest/gtest.h>

#include "sepset/data/rows.hpp"
#include "sepset/learn/analysis.hpp"
#include "sepset/learn/evidence/resample.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "sepset/stats/gaussian_fit.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

TEST(Bootstrap, TrueEdgesHaveMoreSupportThanFalseOnesThatWereLearned) {
  Random random(1);
  std::array<double, 2> sum = {};
  std::array<int, 2> count = {};
  for (int i = 0; i < 6; ++i) {
    const Graph truth = random_graph(GraphClass::dag, 15, 2, random);
    const Dataset data = sample(GaussianModel(truth, random), 300, random);
    const Analysis run = analyse(data, {.family = GraphClass::dag, .penalty = 0.5}, {20});
    for (const Edge& edge : run.learned.diagram.graph.edges()) {
      const std::size_t is_true = truth.adjacent(edge.from, edge.to) ? 1 : 0;
      sum[is_true] += run.support.share(edge.from, edge.to);
      ++count[is_true];
    }
  }
  ASSERT_GE(count[0], 5);
  EXPECT_GT(sum[1] / count[1], sum[0] / count[0] + 0.25);
}

TEST(Bootstrap, IsTheSameOnAnyThreadsAndInAnyParts) {
  Random random(2);
  const Graph truth = random_graph(GraphClass::mamp, 5, 2, random);
  const Dataset data = sample(GaussianModel(truth, random), 60, random);
  Context many;
  many.threads = 3;
  const Support whole = bootstrap(data, {}, 6, many);
  EXPECT_EQ(whole, bootstrap(data, {}, 6, Context::serial()));
  std::array<Support, 2> parts;
  for (std::size_t i = 6; i-- > 0;) parts[i % 2].add(replicate(data, {}, many.seed, i));
  parts[0].merge(parts[1]);
  EXPECT_EQ(whole, parts[0]);
  many.seed = 2;
  EXPECT_NE(whole, bootstrap(data, {}, 6, many));
}

TEST(Bootstrap, CountsOnlyFinishedReplicates) {
  Random random(3);
  const Dataset data = sample(GaussianModel(graph_of("A -> B; B -> C"), random), 50, random);
  const LearnOptions options{.search = SearchKind::stable};
  Context context = Context::serial();
  std::size_t done = 0;
  int later_polls = 0;
  std::string warning;
  context.on_progress = [&](std::string_view, std::size_t now, std::size_t) { done = now; };
  context.interrupted = [&] { return done == 3 && ++later_polls > 1; };
  context.on_warning = [&](const std::string& text) { warning = text; };
  EXPECT_EQ(bootstrap(data, options, 10, context), bootstrap(data, options, 3));

  AnalysisOptions extras{.replicates = 10};
  extras.run_replicates = [&](auto&&...) { return bootstrap(data, options, 3); };
  context.interrupted = nullptr;
  EXPECT_EQ(analyse(data, options, extras, context).support.replicates, 3);
  EXPECT_NE(warning.find("after 3 of 10"), std::string::npos);
}

TEST(Bootstrap, TakesColumnsThatBecomeConstantOrEmpty) {
  Random random(4);
  Dataset data = uniform_categories({2, 2, 3, 3}, 20, random);
  data.columns[0].codes.assign(20, 0);
  data.columns[0].codes[0] = 1;
  data.columns[1].codes.assign(20, 2);
  data.columns[1].codes[1] = 0;
  data.columns[1].codes[2] = 1;
  data.columns[1].missing = 18;
  std::array<int, 2> seen = {};
  for (int i = 0; i < 60; ++i) {
    const Dataset drawn = resample(data, random);
    seen[0] += is_constant(drawn, 0) ? 1 : 0;
    seen[1] += drawn.columns[1].missing == drawn.rows ? 1 : 0;
  }
  EXPECT_GT(std::min(seen[0], seen[1]), 0);
  for (const SearchKind search : {SearchKind::order, SearchKind::stable, SearchKind::paper})
    EXPECT_EQ(bootstrap(data, {.search = search}, 60).replicates, 60);
  data.columns[3] = {ColumnKind::number, {}, {}, std::vector<double>(20, NAN), 18};
  data.columns[3].values[0] = 1;
  data.columns[3].values[1] = 2;
  EXPECT_EQ(bootstrap(data, {}, 60).replicates, 60);
}

TEST(Bootstrap, DrawsCovariancesWithTheMomentsOfTheMatrixBetaLaw) {
  constexpr int kDraws = 20000;
  const Dataset data{Names::numbered(3), {0, 1, 2}, 6, {}, {4, 1, -1, 1, 1, 0, -1, 0, 2}};
  Random random(5);
  std::array<double, 9> error = {};
  std::array<double, 9> squared = {};
  for (int draw = 0; draw < kDraws; ++draw) {
    const Dataset drawn = resample(data, random);
    for (std::size_t k = 0; k < 9; ++k) {
      error[k] += (drawn.covariance[k] - data.covariance[k]) / kDraws;
      squared[k] += std::pow(drawn.covariance[k] - data.covariance[k], 2) / kDraws;
    }
  }
  const std::vector<double>& s = data.covariance;
  for (std::size_t k = 0; k < 9; ++k) {
    EXPECT_NEAR(error[k], 0, 0.06);
    // Of a projection on 3 of 5 dimensions at random.
    const double variance = 2.0 / (3 * 4 * 7) * (5 * s[k / 3 * 4] * s[k % 3 * 4] + 3 * s[k] * s[k]);
    EXPECT_NEAR(squared[k] / variance, 1, 0.06);
  }
}

TEST(Evidence, TheLossInScoreIsThatOfTwoWholeFits) {
  Random random(6);
  const Graph truth = graph_of("A -> B; B <-> C; D -> C; E -- F; F -- G; G -- H; H -- E");
  const Dataset data = sample(GaussianModel(truth, random), 2000, random);
  for (const auto& [family, type] :
       {std::pair{GraphClass::mamp, kLine}, {GraphClass::mvr, kBidirected}}) {
    const Analysis run = analyse(data, {.family = family}, {.evidence = true});
    const Graph member = run.learned.member.value_or(Graph());
    ASSERT_TRUE(member.has_edge_type(type));
    const auto log_likelihood = [&](const Graph& graph) {
      return fit(data, {graph, GraphClass::mamp, {}}).log_likelihood;
    };
    for (const auto& [pair, edge] : run.evidence.edges) {
      Graph reduced = member;
      reduced.set(pair.first, pair.second, std::nullopt);
      EXPECT_NEAR(edge.score_loss.value_or(0) + edge_cost(2, data.rows, data.size()),
                  log_likelihood(member) - log_likelihood(reduced), 0.01);
    }
  }
}

TEST(Evidence, AnOraclesSetsSeparateInTheTruth) {
  Random random(7);
  for (int i = 0; i < 30; ++i) {
    const auto family = static_cast<GraphClass>(i % 5);
    const Graph truth = random_graph(family, 8, 2.5, random);
    const Oracle oracle(truth);
    const LearnOptions options{.family = family, .search = SearchKind::stable};
    const Evidence evidence = analyse(truth.names(), oracle, options, {.evidence = true}).evidence;
    EXPECT_EQ(evidence.missing.size() + truth.edge_count(), 28);
    for (const auto& [pair, why] : evidence.missing) {
      EXPECT_EQ(why.reason, Absence::separated);
      EXPECT_TRUE(separated(truth, pair.first, pair.second, why.test.value_or(TestedSet{}).given));
    }
  }
}

}  // namespace
}  // namespace sepset
