// The options and findings that need a whole table: kinds of column, copied rows and matrices.
#include <gtest/gtest.h>

#include <cmath>

#include "sepset/base/random.hpp"
#include "sepset/data/repeated_rows.hpp"
#include "sepset/data/values_apart.hpp"
#include "sepset/io/read_data.hpp"

namespace sepset {
namespace {

using Labels = std::vector<std::string>;
using CodeRows = std::vector<std::vector<Level>>;

Column column_of(const Labels& cells, const Labels& ordinal = {}) {
  DataOptions options;
  options.format = {';', Decimal::point, 1};
  options.typing.ordinal = ordinal;
  return parse_data("x\n" + join(cells, "\n") + "\n" + join(cells, "\n"), options)
      .dataset.columns[0];
}

CodeRows independent_codes(std::size_t rows, std::size_t columns, int levels, double skew,
                           Random& random) {
  CodeRows table(rows, std::vector<Level>(columns));
  for (std::vector<Level>& row : table) {
    for (Level& code : row) code = static_cast<Level>(std::pow(random.uniform(), skew) * levels);
  }
  return table;
}

std::size_t copies_in(const CodeRows& table, int levels) {
  Dataset data;
  Labels names;
  data.rows = table.size();
  for (std::size_t v = 0; v < table[0].size(); ++v) {
    names.push_back(std::to_string(v));
    Column& column = data.columns.emplace_back();
    column.kind = ColumnKind::label;
    column.levels.resize(levels);
    for (const std::vector<Level>& row : table) column.codes.push_back(row[v]);
  }
  data.names = Names(names);
  return remove_copied_rows(data);
}

template <class Draw>
std::size_t count_apart(std::size_t rows, Draw&& draw) {
  Column column;
  for (std::size_t row = 0; row < rows; ++row) column.values.push_back(draw());
  return values_apart(column, {}).size();
}

}  // namespace

TEST(ColumnKinds, LabelsThatCarryNumbersAreNumberedInTheirOrder) {
  for (const Labels& levels :
       std::vector<Labels>{{"0-9g/day", "10-19", "20-29", "100+"},
                           {"<5", "5", "6-10", ">10"},
                           {"1 - never", "2 - often", "10 - always"},
                           {"(-Inf,2]", "(2,10]", "(10,1e+03]"},
                           {"Under $9,000", "$9,000-$19,999", "$20,000 or more"},
                           {"-1", "2", "10"}}) {
    const Column column = column_of({levels.rbegin(), levels.rend()});
    EXPECT_EQ(column.kind, ColumnKind::numbered) << levels[0];
    EXPECT_EQ(column.levels, levels);
    EXPECT_EQ(column.codes[0], levels.size() - 1);
  }
  for (const Labels& levels : std::vector<Labels>{{"s0", "s1"}, {"1a", "1b"}, {"1", "2", "other"}})
    EXPECT_EQ(column_of(levels).kind, ColumnKind::label) << levels[0];
}

TEST(ColumnKinds, OrdinalColumnsTakeTheGivenOrEvidentOrder) {
  const Column given = column_of({"high", "NA", "low", "so, so"}, {"x=low, so, so,unused,high"});
  EXPECT_EQ(given.kind, ColumnKind::ordered);
  EXPECT_EQ(given.levels, (Labels{"low", "so, so", "high"}));
  EXPECT_EQ(given.codes, (std::vector<Level>{2, 3, 0, 1, 2, 3, 0, 1}));
  EXPECT_EQ(column_of({"10+", "2.5", "<1"}, {"x"}).levels, (Labels{"<1", "2.5", "10+"}));
  EXPECT_EQ(column_of({"1", "2"}, {"x=2.0,1"}).levels, (Labels{"2", "1"}));
  EXPECT_THROW(column_of({"15/1/2024", "1/2/2024"}, {"x"}), Error);
  for (const char* word : {"x", "x=low", "x=low,high,low", "y=low,high"})
    EXPECT_THROW(column_of({"low", "high"}, {word}), Error) << word;
}

TEST(RepeatedRows, CopiesGoAndChanceRepeatsStay) {
  Random random(1);
  for (const int levels : {2, 3, 7, 30}) {
    for (const double skew : {1, 3}) {
      for (const std::size_t rows : {100, 1000, 10000}) {
        for (const std::size_t columns : {5, 10, 20, 100}) {
          SCOPED_TRACE(fmt::format("{} levels, skew {}, {} by {}", levels, skew, rows, columns));
          CodeRows table = independent_codes(rows, columns, levels, skew, random);
          EXPECT_EQ(copies_in(table, levels), 0);
          for (std::size_t row = 0; row < rows / 10; ++row) table.push_back(table[row]);
          const std::size_t copies = copies_in(table, levels);
          if (columns == 100 || (columns == 20 && levels >= 7) || (columns == 10 && levels == 30)) {
            EXPECT_EQ(copies, rows / 10);
          }
          random.shuffle(table);
          EXPECT_EQ(copies_in(table, levels), copies);
        }
      }
    }
  }
}

TEST(RepeatedRows, ColumnsThatChangeTogetherDoNotMakeCopies) {
  Random random(2);
  for (const std::size_t rows : {100, 500, 3000}) {
    CodeRows looked_up;
    CodeRows one_hot;
    for (const std::vector<Level>& row : independent_codes(rows, 3, 10, 1, random)) {
      looked_up.push_back({row[0], row[1], row[2], row[0], row[1], row[2]});
      one_hot.emplace_back(30);
      for (std::size_t v = 0; v < 3; ++v) one_hot.back()[10 * v + row[v]] = 1;
    }
    EXPECT_EQ(copies_in(looked_up, 10), 0) << rows;
    EXPECT_EQ(copies_in(one_hot, 2), 0) << rows;
  }
}

TEST(RepeatedRows, AnOptionKeepsThem) {
  Random random(3);
  std::string rows;
  for (int cell = 1; cell <= 250; ++cell)
    rows += (cell == 2 ? "NA" : std::to_string(random.normal())) + (cell % 5 == 0 ? "\n" : ",");
  const std::string text = "a,b,c,d,e\n" + rows + rows;
  DataOptions options;
  const DataSummary once = parse_data(text, options).summary;
  EXPECT_EQ(std::tuple(once.rows, once.repeated_rows, once.missing), std::tuple(50, 50, 1));
  options.typing.independent_rows = true;
  EXPECT_EQ(parse_data(text, options).dataset.rows, 100);
}

TEST(ValuesApart, OrdinaryColumnsSeldomRaiseAnAlarm) {
  Random random(4);
  std::size_t alarms = 0;
  for (int trial = 0; trial < 50; ++trial) {
    for (const std::size_t rows : {30, 200, 2000}) {
      alarms += count_apart(rows, [&] { return std::max(0.0, random.normal()); });
      alarms += count_apart(rows, [&] { return std::round(10 * random.normal()); });
      alarms += count_apart(rows, [&] { return std::round(20 * std::exp(random.normal())); });
      alarms += count_apart(rows, [&] { return std::floor(-2 * std::log(random.uniform())); });
    }
  }
  EXPECT_LE(alarms, 2);
  EXPECT_EQ(count_apart(
                500, [&] { return random.chance(0.1) ? -97 - random.below(3) : random.normal(); }),
            3);
}

TEST(MatrixTables, AreReadWithTheirSampleSize) {
  DataOptions options;
  options.sample_size = 50;
  for (const char* text :
       {",a,b,c\na,1,.5,.2\nb,.5,1,.3\nc,.2,.3,1\n",
        "name,a,b,c\nc,.2,.3,1\nb,.5,1,.3\na,1,.5,.2\n", ",a,b,c\na,1,,\nb,.5,1,\nc,.2,.3,1\n",
        "a,b,c\n1,.5,.2\n.5,1,.3\n.2,.3,1\n"}) {
    const Dataset data = parse_data(text, options).dataset;
    EXPECT_EQ(data.rows, 50);
    EXPECT_EQ(data.covariance, (std::vector{1., .5, .2, .5, 1., .3, .2, .3, 1.})) << text;
    EXPECT_THROW(parse_data(text), Error) << text;
  }
  EXPECT_THROW(parse_data("a,b\n1,2\n3,4\n5,6\n", options), Error);
}

}  // namespace sepset
