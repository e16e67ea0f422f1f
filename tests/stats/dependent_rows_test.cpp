// The allowance for serial, grouped and weighted rows, against closed forms and expanded tables.
#include <gtest/gtest.h>

#include "sepset/data/dependent_rows.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/learn/evidence/resample.hpp"
#include "sepset/stats/additive/row_allowance.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset {
namespace {

Dataset table_of_numbers(const std::vector<Values>& columns) {
  std::vector<std::string> names;
  for (std::size_t c = 0; c < columns.size(); ++c) names.push_back(fmt::format("x{:02}", c));
  Dataset data{Names(names), all_nodes(columns.size()), columns[0].size(), {}, {}};
  for (const Values& values : columns) data.columns.push_back({ColumnKind::number, {}, {}, values});
  return data;
}

// Of variance 1.
Values autoregression(std::size_t rows, double coefficient, Random& random) {
  Values values{random.normal()};
  while (values.size() < rows)
    values.push_back(coefficient * values.back() +
                     std::sqrt(1 - coefficient * coefficient) * random.normal());
  return values;
}

// Half of the variance is shared by `size` rows.
Values clustered(std::size_t rows, std::size_t size, Random& random) {
  Values values;
  double level = 0;
  for (std::size_t r = 0; r < rows; ++r) {
    if (r % size == 0) level = random.normal();
    values.push_back((level + random.normal()) / std::sqrt(2));
  }
  return values;
}

void group_in_runs(Dataset& data, std::size_t size) {
  for (std::size_t r = 0; r < data.rows; ++r) data.row_facts.group.push_back(r / size);
}

Dataset signs_of_numbers(Dataset data) {
  for (Column& column : data.columns) {
    Column signs{ColumnKind::label, {"down", "up"}, {}, {}};
    for (const double value : column.values) signs.codes.push_back(value > 0 ? 1 : 0);
    column = signs;
  }
  return data;
}

bool looks_serial(Dataset data) {
  Findings findings;
  find_dependent_rows(data, findings, Context::serial());
  return data.row_facts.is_serial || data.row_facts.groups() > 0;
}

double effect_of_first_pair(const Dataset& data) {
  const auto autocorrelation = [&](Node v, std::span<const std::uint32_t> rows,
                                   std::size_t distance) {
    double sum = 0;
    for (const std::uint32_t r : rows)
      sum += data.columns[v].values[r] * data.columns[v].values[r + distance];
    return sum / static_cast<double>(rows.size());
  };
  return DesignEffects(2, data.rows, data.row_facts, autocorrelation, Context::serial()).of(0, 1);
}

// Over all pairs, at the level 0.05.
double share_rejected(const Dataset& data) {
  const Statistics statistics(data, std::nullopt, Context::serial(), Statistics::TestOnly());
  double rejected = 0;
  for (Node a = 0; a < data.size(); ++a) {
    for (Node b = 0; b < a; ++b) rejected += statistics.test().test(a, b, {}).p() < 0.05 ? 1 : 0;
  }
  return rejected / (data.size() * (data.size() - 1) / 2.0);
}

TEST(DesignEffects, AreThoseOfBartlettAndKish) {
  Random random(1);
  const Dataset series =
      table_of_numbers({autoregression(10'000, 0.8, random), autoregression(10'000, 0.7, random)});
  EXPECT_NEAR(effect_of_first_pair(series), (1 + 0.8 * 0.7) / (1 - 0.8 * 0.7), 0.6);
  Dataset clusters =
      table_of_numbers({clustered(10'000, 10, random), clustered(10'000, 10, random)});
  group_in_runs(clusters, 10);
  EXPECT_NEAR(effect_of_first_pair(clusters), 1 + 9 * 0.5 * 0.5, 0.4);
  EXPECT_DOUBLE_EQ(effect_of_weights(std::array{1.0, 3.0}), 1.25);
}

TEST(DependentRows, AreToldFromSortedOnes) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    const std::size_t rows = seed % 2 == 0 ? 150 : 1500;
    std::vector<Values> series;
    std::vector<Values> noise;
    Values effect(rows);
    for (int c = 0; c < 5; ++c) {
      series.push_back(autoregression(rows, 0.8, random));
      add_multiple(effect, 1, noise.emplace_back(autoregression(rows, 0, random)));
    }
    EXPECT_TRUE(looks_serial(table_of_numbers(series)));
    EXPECT_TRUE(looks_serial(signs_of_numbers(table_of_numbers(series))));
    const Dataset independent = table_of_numbers(noise);
    EXPECT_FALSE(looks_serial(independent));
    for (const Values& key : {noise[0], effect}) {
      Rows order = sample_rows(independent, rows);
      std::ranges::sort(order, {}, [&](std::uint32_t r) { return key[r]; });
      EXPECT_FALSE(looks_serial(select_rows(independent, order)));
      EXPECT_FALSE(looks_serial(signs_of_numbers(select_rows(independent, order))));
    }
  }
}

TEST(DependentRows, LeaveTheDefaultTestItsLevel) {
  Random random(2);
  std::vector<Values> lingering;
  std::vector<Values> small_groups;
  std::vector<Values> large_groups;
  for (int c = 0; c < 16; ++c) {
    lingering.push_back(autoregression(800, 0.9, random));
    small_groups.push_back(clustered(800, 10, random));
    large_groups.push_back(clustered(800, 200, random));
  }
  std::array tables = {table_of_numbers(lingering), table_of_numbers(small_groups),
                       table_of_numbers(large_groups)};
  for (const Dataset& plain : tables) EXPECT_GT(share_rejected(plain), 0.2);
  tables[0].row_facts.is_serial = true;
  group_in_runs(tables[1], 10);
  group_in_runs(tables[2], 200);
  for (const Dataset& data : tables) {
    for (const double share : {share_rejected(data), share_rejected(signs_of_numbers(data))}) {
      EXPECT_LT(share, 0.11);
      EXPECT_GT(share, 0.005);
    }
  }
}

TEST(WeightedRows, GiveTheExpandedTableButNotItsEvidence) {
  Random random(3);
  Dataset data = table_of_numbers({autoregression(300, 0, random), autoregression(300, 0, random)});
  Rows copies;
  for (std::uint32_t r = 0; r < data.rows; ++r) {
    const bool agree = data.columns[0].values[r] * data.columns[1].values[r] > 0;
    data.row_facts.weight.push_back(agree ? 3000 : 1000);
    copies.insert(copies.end(), agree ? 3 : 1, r);
  }
  Dataset expanded = select_rows(data, copies);
  expanded.row_facts = {};
  const Correlations weighted = allowed_correlations(data, Context::serial());
  const Correlations exact = correlations(expanded, Context::serial());
  EXPECT_NEAR(weighted[0][1], exact[0][1], 1e-9);
  EXPECT_NEAR(weighted.deviations[0], exact.deviations[0], 0.005);
  const double effective = 300 / effect_of_weights(data.row_facts.weight);
  EXPECT_NEAR(weighted.rows, effective, 0.5);

  const double statistic =
      test_independence(signs_of_numbers(data), "x00", "x01", {}).result.statistic;
  const double of_copies =
      test_independence(signs_of_numbers(expanded), "x00", "x01", {}, TestKind::x2)
          .result.statistic;
  EXPECT_NEAR(statistic / of_copies * static_cast<double>(copies.size()) / effective, 1, 0.05);
}

TEST(Resample, DrawsWholeGroupsAndBlocks) {
  Random random(4);
  Dataset data = table_of_numbers({autoregression(400, 0, random)});
  data.row_facts.is_serial = true;
  const Dataset blocks = resample(data, random);
  std::size_t breaks = 0;
  for (std::size_t r = 1; r < blocks.rows; ++r) {
    const RowFacts& facts = blocks.row_facts;
    EXPECT_EQ(facts.follows(r), facts.source[r] == facts.source[r - 1] + 1);
    breaks += facts.follows(r) ? 0 : 1;
  }
  EXPECT_EQ(blocks.rows, 13 * 20);
  EXPECT_LT(breaks, 13);

  group_in_runs(data, 4);
  const Dataset groups = resample(data, random);
  ASSERT_EQ(groups.rows, 64 * 4);
  for (std::size_t r = 0; r < groups.rows; ++r) {
    EXPECT_EQ(groups.row_facts.group[r], r / 4);
    EXPECT_EQ(groups.row_facts.source[r] % 4, r % 4);
  }
}

}  // namespace
}  // namespace sepset
