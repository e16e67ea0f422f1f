// Finding no edge where there is none.
#include <gtest/gtest.h>

#include "sepset/learn/analysis.hpp"
#include "sepset/stats/tests/null_moments.hpp"
#include "support/data.hpp"

namespace sepset {
namespace {

TEST(Noise, IndependentCategoriesGiveFewEdgesAlsoInReplicates) {
  Random random(1);
  double edges = 0;
  double in_replicates = 0;
  int tables = 0;
  for (const std::size_t levels : {2, 7, 30}) {
    for (const std::size_t rows : {100, 1000}) {
      const Dataset data = uniform_categories(std::vector<std::size_t>(20, levels), rows, random);
      const Analysis run = analyse(data, {}, {.replicates = 3});
      edges += static_cast<double>(run.learned.diagram.graph.edge_count());
      for (const auto& [pair, types] : run.support.counts)
        in_replicates += run.support.share(pair.first, pair.second);
      ++tables;
    }
  }
  EXPECT_LE(edges / tables, 0.5);
  EXPECT_LE(in_replicates / tables, 0.5);
}

TEST(Noise, NoPairOfNumbersGetsMuchSupport) {
  Random random(2);
  Dataset data{Names::numbered(15), all_nodes(15), 300, std::vector<Column>(15), {}};
  for (Column& column : data.columns) {
    for (std::size_t row = 0; row < data.rows; ++row) column.values.push_back(random.normal());
  }
  const Support support = bootstrap(data, {.family = GraphClass::dag}, 40);
  for (const auto& [pair, types] : support.counts)
    EXPECT_LT(support.share(pair.first, pair.second), 0.5);
}

TEST(Noise, TheDefaultTestOfCategoriesHoldsItsLevelInSparseStrataSlow) {
  Random random(3);
  for (const auto& [levels, rows] :
       {std::pair<std::size_t, std::size_t>{3, 2000}, {3, 150}, {2, 40}, {6, 2000}, {10, 5000}}) {
    constexpr int kTrials = 600;
    double rejected = 0;
    for (int i = 0; i < kTrials; ++i) {
      const Dataset data = uniform_categories(std::vector<std::size_t>(5, levels), rows, random);
      const Statistics statistics(data, std::nullopt, Context::serial());
      rejected += statistics.test().test(0, 1, std::array{2, 3, 4}).p() < 0.05 ? 1 : 0;
    }
    EXPECT_NEAR(rejected / kTrials, 0.045, 0.03) << levels << " levels, " << rows << " rows";
  }
}

TEST(NullMoments, AreThoseOfRandomPermutations) {
  using Totals = std::vector<std::uint32_t>;
  Random random(4);
  for (auto [rows, columns] : {std::pair<Totals, Totals>{{2, 2}, {2, 2}},
                               {{1, 3}, {1, 3}},
                               {{1, 2, 9, 18}, {3, 4, 4, 19}},
                               {{60, 140}, {20, 80, 100}}}) {
    std::array<std::vector<std::size_t>, 2> codes;
    for (std::size_t i = 0; i < rows.size(); ++i) codes[0].insert(codes[0].end(), rows[i], i);
    for (std::size_t j = 0; j < columns.size(); ++j) codes[1].insert(codes[1].end(), columns[j], j);
    const auto total = static_cast<double>(codes[0].size());
    constexpr int kDraws = 20000;
    double mean = 0;
    double square = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      random.shuffle(codes[1]);
      std::array<std::array<double, 4>, 4> counts{};
      for (std::size_t r = 0; r < codes[0].size(); ++r) ++counts[codes[0][r]][codes[1][r]];
      double g2 = 0;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t j = 0; j < columns.size(); ++j) {
          const double n = counts[i][j];
          if (n > 0) g2 += 2 * n * std::log(n * total / rows[i] / columns[j]);
        }
      }
      mean += g2 / kDraws;
      square += g2 * g2 / kDraws;
    }
    const NullMoments moments = null_moments_of_g2(rows, columns);
    EXPECT_NEAR(moments.mean / mean, 1, 0.03) << total;
    EXPECT_NEAR(moments.variance / (square - mean * mean), 1, 0.15) << total;
  }
}

}  // namespace
}  // namespace sepset
