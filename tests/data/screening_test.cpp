#include "sepset/data/screening.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "sepset/base/random.hpp"
#include "sepset/data/typing.hpp"

namespace sepset {
namespace {

// Independent columns: normal, log-normal, with holes, and numbered categories.
Table independent_columns(std::size_t rows, std::size_t columns, Random& random) {
  Table table{rows, std::vector<TableColumn>(columns), {}};
  for (std::size_t i = 0; i < columns; ++i) {
    table.columns[i].name = fmt::format("v{}", i);
    for (std::size_t row = 0; row < rows; ++row) {
      const double z = random.normal();
      const std::array<double, 4> kinds = {z, std::exp(2 * z), random.chance(0.01) ? NAN : z,
                                           z > 0 ? 1.0 : 0.0};
      table.columns[i].values.push_back(kinds[i % kinds.size()]);
    }
  }
  return table;
}

}  // namespace

TEST(Screening, RaisesNoFalseAlarm) {
  Random random(1);
  for (const auto& [rows, columns] : {std::pair(50, 1000), {60, 100}, {300, 300}, {20000, 12}}) {
    EXPECT_EQ(make_dataset(independent_columns(rows, columns, random)).summary.warnings,
              std::vector<std::string>{});
  }
}

TEST(Screening, FindsAFarCopyAndANearSumInAWideTable) {
  Random random(2);
  Table table = independent_columns(100, 1000, random);
  for (std::size_t row = 0; row < table.rows; ++row) {
    const auto cell = [&](int column) -> double& { return table.columns[column].values[row]; };
    cell(996) = 5 - 2 * cell(0);
    cell(512) = cell(500) - 3 * cell(503) + 7;
  }
  const std::vector<std::string> warnings = make_dataset(table).summary.warnings;
  ASSERT_EQ(warnings.size(), 2);
  EXPECT_NE(warnings[0].find(": v0 = v996;"), std::string::npos);
  EXPECT_NE(warnings[1].find(": v512 (of v500, v503);"), std::string::npos);
}

TEST(Screening, TheDatasetIgnoresTheOrderOfRowsAndColumns) {
  Random random(3);
  Table table = independent_columns(500, 8, random);
  const Dataset data = make_dataset(table).dataset;
  random.shuffle(table.columns);
  for (TableColumn& column : table.columns) std::ranges::reverse(column.values);
  const Dataset other = make_dataset(table).dataset;
  for (Node v = 0; v < data.size(); ++v) {
    const Column& first = data.columns[v];
    const Column& second = other.columns[v];
    EXPECT_TRUE(std::equal(first.codes.begin(), first.codes.end(), second.codes.rbegin(),
                           second.codes.rend()));
    EXPECT_TRUE(std::equal(
        first.values.begin(), first.values.end(), second.values.rbegin(), second.values.rend(),
        [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); }));
  }
}

}  // namespace sepset
