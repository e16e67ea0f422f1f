#include "sepset/data/typing.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sepset {
namespace {

using Words = std::vector<std::string>;

Table of_labels(const Words& cells) {
  Table table{cells.size(), std::vector<TableColumn>(1), {}};
  table.columns[0].name = "x";
  table.columns[0].labels = cells;
  for (std::size_t row = 0; row < cells.size(); ++row) table.columns[0].codes.push_back(row);
  return table;
}

Table of_values(const std::vector<double>& values) {
  Table table{values.size(), std::vector<TableColumn>(1), {}};
  table.columns[0].name = "x";
  table.columns[0].values = values;
  return table;
}

Column typed(const Table& table, const TypingOptions& options = {}) {
  return make_dataset(table, options).dataset.columns[0];
}

}  // namespace

TEST(Typing, FewRepeatedWholeNumbersAreCategoriesInEitherStorage) {
  const auto categorical = [](int distinct, int rows, double step) {
    std::vector<double> values;
    Words labels;
    for (int row = 0; row < rows; ++row) {
      values.push_back(row % distinct * step);
      labels.push_back(fmt::format("{:.1f}", values.back()));
    }
    const Column column = typed(of_values(values));
    EXPECT_EQ(column.levels, typed(of_labels(labels)).levels);
    EXPECT_EQ(column.codes, typed(of_labels(labels)).codes);
    return column.is_categorical();
  };
  EXPECT_TRUE(categorical(10, 20, 1));
  EXPECT_TRUE(categorical(2, 2, 1));
  EXPECT_FALSE(categorical(11, 200, 1));
  EXPECT_FALSE(categorical(5, 9, 1));
  EXPECT_FALSE(categorical(2, 200, 0.5));
}

TEST(Typing, SortsLevelsAndMarksMissingValues) {
  const Column column =
      typed(of_labels({"TRUE", "10", "None", "NA", "2.0", "<5", "2", "", "12+", "10"}));
  EXPECT_EQ(column.levels, (Words{"2", "10", "12+", "<5", "None", "TRUE"}));
  EXPECT_EQ(column.codes, (std::vector<Level>{5, 1, 4, 6, 0, 3, 0, 6, 2, 1}));
  EXPECT_EQ(column.missing, 2);
}

TEST(Typing, FollowsTheUsersMarkers) {
  TypingOptions options;
  options.missing = {false, {"-99", "unknown"}};
  EXPECT_EQ(typed(of_labels({"NA", "EU", "unknown", "-99.0", ""}), options).levels,
            (Words{"EU", "NA"}));
  EXPECT_TRUE(std::isnan(typed(of_values({0.5, -99}), options).values[1]));
}

TEST(Typing, OptionsComeBeforeDeclarationsAndRules) {
  Table table = of_labels({"0.5", "1.5"});
  table.columns[0].declared = Declared::categories;
  EXPECT_EQ(typed(table).levels, (Words{"0.5", "1.5"}));
  TypingOptions options;
  options.all = ColumnType::numeric;
  EXPECT_EQ(typed(table, options).values, (std::vector{0.5, 1.5}));
  EXPECT_THROW(typed(of_labels({"a", "b"}), options), Error);
  options.categorical = {"x"};
  EXPECT_EQ(typed(of_values({1.5, 0.5}), options).codes, (std::vector<Level>{1, 0}));
  options.categorical = {"y"};
  EXPECT_THROW(typed(table, options), Error);
}

TEST(Typing, AWordAmongNumbersIsNeverSilent) {
  EXPECT_THROW(typed(of_labels({"1.5", "oops", "2"})), Error);
  std::string warning;
  Context context;
  context.on_warning = [&](const std::string& message) { warning = message; };
  make_dataset(of_labels({"1", "2", "oops", "1"}), {}, context);
  EXPECT_TRUE(warning.starts_with("row 3, column 'x': 'oops'"));
}

TEST(Typing, SummarisesItsDecisions) {
  EXPECT_EQ(describe(make_dataset(of_labels({"a", "?", "b"})).summary),
            "Read 3 rows of 1 column, with 1 missing value.\n  categories (text; 2 levels): x\n");
}

}  // namespace sepset
