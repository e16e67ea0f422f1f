#include "sepset/io/read_data.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "sepset/base/random.hpp"
#include "sepset/io/tables/short_decimal.hpp"

namespace sepset {
namespace {

// Each column as `name=levels|of|rows` or `name:values of rows`.
std::string shown(const Dataset& data) {
  std::vector<std::string> columns;
  for (const Node v : data.file_order) {
    const Column& column = data.columns[v];
    std::vector<std::string> cells;
    for (const Level code : column.codes) {
      cells.push_back(code < column.levels.size() ? column.levels[code] : "-");
    }
    for (const double value : column.values) cells.push_back(fmt::format("{}", value));
    columns.push_back(data.names[v] +
                      (column.is_categorical() ? "=" + join(cells, "|") : ":" + join(cells, " ")));
  }
  return join(columns, " ");
}

// What was read, or the error.
std::string read(const std::string& text, const DataOptions& options = {}, int threads = 1) {
  Context context;
  context.threads = threads;
  try {
    const Dataset data = parse_data(text, options, context).dataset;
    if (data.covariance.empty()) return shown(data);
    std::string entries = fmt::format("n={} {}", data.rows, join(data.names.all(), ","));
    for (const double entry : data.covariance) entries += fmt::format(" {}", entry);
    return entries;
  } catch (const Error& error) {
    return error.what();
  }
}

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

void expect_answers(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, message] : cases) EXPECT_PRED2(mentions, read(text), message);
}

std::string numbered_rows(int count, const std::function<std::string(int)>& row) {
  std::string text;
  for (int i = 0; i < count; ++i) text += row(i) + "\n";
  return text;
}

}  // namespace

TEST(ReadData, SavedFormsGiveTheSameTable) {
  for (const char* text : {
           "g,x,y\na,1.5,-2\nb,2.5,1000\na,,7",
           "\xEF\xBB\xBFg,x,y\r\na,1.5,-2\r\nb,2.5,1000\r\na,NA,7\r\n",
           "g\tx\ty\ra\t1.5\t-2\rb\t2.5\t1e3\ra\t?\t+7\r",
           "g;x;y\na;1,5;-2\nb;2,50;1.000\na;*;7\n",
           "sep=;\ng;x;y\na;1.5;-2\nb;2.5;1,000\na;NaN;7\n",
           "g,x,y\na,\"1,5\",-2\nb,\"2,5\",1000\na,,7\n",
           "  g   x  y \n  a 1.5 -2\n \"b\" 2.5\t1000 \n  a  NA  7\n",
           "g x y\na 1,5 -2\nb 2,5 1000\na NA 7\n",
           "g , x , y\n \"a\" , 1.5 , -2\nb , 2.5 , 1000\na , , 7\n",
           "\n\ng,x,y\n,,\na,1.5,-2\n\n\"\",\"\",\"\"\nb,2.5,1000\n \na,,7\n,,\n",
           "g,x,y,,\na,1.5,-2,,\nb,2.5,1000,,\na,,7,,\n",
           "g,x,y\na,1.5,-2,\nb,2.5,1000,\na,,7,\n",
           "Trial, spring\n\ng,x,y\na,1.5,-2\nb,2.5,1000\na,,7\n",
           "2024\ng,x,y\na,1.5,-2\nb,2.5,1000\na,,7\n",
           "Trial;;\n;;\ng;x;y\na;1,5;-2\nb;2,5;1000\na;;7\n",
           "\"\",\"g\",\"x\",\"y\"\n\"1\",\"a\",1.5,-2\n\"2\",\"b\",2.5,1000\n\"3\",\"a\",NA,7\n",
           "\"g\" \"x\" \"y\"\n\"1\" \"a\" 1.5 -2\n\"2\" \"b\" 2.5 1000\n\"3\" \"a\" NA 7\n",
       }) {
    EXPECT_EQ(read(text), "g=a|b|a x:1.5 2.5 nan y:-2 1000 7") << text;
  }
}

TEST(ReadData, KeepsWhatQuotesHold) {
  EXPECT_EQ(read("\"a,b\",c\n\"x\r\ny\",5\" nail\n\"say \"\"hi\"\"\",u;v\n"),
            "a,b=x\ny|say \"hi\" c=5\" nail|u;v");
  EXPECT_EQ(read("a,b\nx;y,1\nz;y,2\nx;z,1\n"), "a=x;y|z;y|x;z b=1|2|1");
  EXPECT_EQ(read("only\nx y\nz\nw\n"), "only=x y|z|w");
}

TEST(ReadData, NamesThePlaceAndCause) {
  expect_answers({
      {"", "empty"},
      {" \n,,\n", "empty"},
      {"a,b\n", "no rows"},
      {"a,b\n1,2\n\n3\n4,5\n", "line 4 has 1 cell,"},
      {"a,b\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells"},
      {"a,b\n1,2,3,4\n5,6,7,8\n", "line 2 has 4 cells"},
      {"a,b,c\n1,2\n3,4\n", "line 2 has 2 cells"},
      {"a,b,a\n1,2,3\n", "duplicate name 'a', in columns 1 and 3"},
      {"a,,c\n1,2,3\n", "column 2 has no name"},
      {"1.5,2\n3,4\n", "--header 1"},
      {"yes,low\nno,low\nyes,high\n", "looks like data"},
      {"a,b\n1,2\n\"3,4\n5,6\n", "line 3: a quote"},
      {"a,b\n1,\"x\n2,y\n3,\"z\n", "line 2: text follows the closing quote"},
      {"a,b\n1,x\n2,caf\xE9\n", "line 3: the text is not UTF-8"},
      {std::string("a\0,\0b\0\n\0", 8), "--encoding"},
      {"a;b\n1,234;5\n7;6\n", "--decimal"},
      {"a;b\n1.234;5\n7;6\n", "--decimal"},
      {"a;b\n1,5;2.5\n7;6\n", "--decimal"},
      {"a,b\n1.5,1\noops,2\n2.5,3\n", "row 2, column 'a': 'oops'"},
      {"a,b\n1.5,1\n2,-Inf\n", "row 2, column 'b': the value is infinite"},
      {"a,b\n1e999,1\n", "infinite"},
      {"a" + std::string(3 * kMostVariables, ',') + "b\n", "limit"},
  });
}

TEST(ReadData, OptionsSettleWhatIsAmbiguous) {
  DataOptions options;
  options.format.decimal = Decimal::comma;
  EXPECT_EQ(read("a;b\n1,234;x\n", options), "a:1.234 b=x");
  options.format.decimal = Decimal::point;
  EXPECT_EQ(read("a;b\n1,234;x\n", options), "a=1234 b=x");
  options.format.header_line = 2;
  options.encoding = "windows-1252";
  EXPECT_EQ(read("x,y\n2020,2021\ncaf\xE9,0.5\n", options), "2020=café 2021:0.5");
}

TEST(ReadData, WarnsOfARowOfTotals) {
  std::vector<std::string> warnings;
  Context context;
  context.on_warning = [&](const std::string& message) { warnings.push_back(message); };
  parse_data("a,b\ntotal,1.5\npartial,2\ntotal,3\n", {}, context);
  parse_data("a,b\nx,1.5\ny,2\nTotal,3.5\n,\n", {}, context);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_PRED2(mentions, warnings[0], "line 4");
}

TEST(ReadData, LaterRowsOverruleTheSample) {
  const auto count = [](int i) { return fmt::format("{};x", i); };
  const std::string counts = "a;b\n" + numbered_rows(1000, count);
  EXPECT_PRED2(mentions, read(counts + "0,5;y\n"), "998 999 0.5 b=x");
  EXPECT_PRED2(mentions, read(counts + "oops;y\n"), "row 1001, column 'a': 'oops'");

  const std::string late =
      "a,b\n" + numbered_rows(67000, [](int i) { return fmt::format("{},x", i < 500 ? 0 : i); });
  EXPECT_PRED2(mentions, read(late), "66998 66999 b");
  EXPECT_PRED2(mentions, read(late + "oops,y\n", {}, 2), "row 67001, column 'a': 'oops'");
}

// Cells of every length, quoted or not, so that quotes fall on all edges of blocks and chunks.
TEST(ReadData, RandomTablesComeBackOnAnyNumberOfThreads) {
  Random random(1);
  for (const std::string_view letters : {"xy", "xy,\"", "x\n\n\n\n\n\ny"}) {
    std::vector<std::string> words(50);
    for (std::string& word : words) {
      for (int length = random.below(40); length > 0; --length) word += random.pick(letters);
      word = "w" + word + "w";
    }
    std::string text = "a,b\n";
    std::vector<std::string> cells;
    std::vector<std::string> values;
    while (text.size() < 600000) {
      cells.push_back(random.pick(words));
      values.push_back(fmt::format("{}", random.below(2000000) / 1000.0 - 1000));
      std::string written;
      for (const char c : cells.back()) written.append(c == '"' ? 2 : 1, c);
      if (letters != "xy" || random.chance(0.5)) written = '"' + written + '"';
      text += fmt::format("{}{},{}\n{}", random.chance(0.1) ? " " : "", written, values.back(),
                          random.chance(0.01) ? ",\n" : "");
    }
    const std::string expected = "a=" + join(cells, "|") + " b:" + join(values, " ");
    EXPECT_TRUE(read(text, {}, 1) == expected);
    EXPECT_TRUE(read(text, {}, 2) == expected);
  }
}

TEST(ShortDecimal, AgreesWithStrtod) {
  Random random(2);
  int accepted = 0;
  for (int trial = 0; trial < 100000; ++trial) {
    std::string text;
    for (int length = random.below(20); length > 0; --length) {
      text += random.pick(std::string_view(random.chance(0.85) ? "0123456789" : "....-e:\xFF"));
    }
    const std::size_t size = text.size();
    text += ",12345678901234567890";
    double value = 0;
    if (!parse_short_decimal({text.data(), size}, '.', value)) continue;
    ++accepted;
    char* end = nullptr;
    const double expected = std::strtod(text.c_str(), &end);
    ASSERT_EQ(end, text.data() + size);
    ASSERT_EQ(value, expected) << text;
  }
  EXPECT_GT(accepted, 10000);
}

TEST(ReadCovariance, ReadsEachForm) {
  for (const char* text : {
           "200\ny x\n2.0\n -.25 1.0",
           "/covariance\r\n200\r\ny\tx\r\n2\t-0.25\r\n-0.25\t1\r\n",
           "200\ny x\n2 -.25\n-.25 1\n",
           "200;\ny;x\n2;\n-0,25;1\n",
           "200\ny x\n2.0\n-.25 1.0/knowledge\naddtemporal\n1 x\n",
       }) {
    EXPECT_EQ(read(text), "n=200 x,y 1 -0.25 -0.25 2") << text;
  }
}

TEST(ReadCovariance, RefusesWhatNoDataCanHave) {
  expect_answers({
      {"9\nx y\n1\n* 1\n", "line 4: '*' is a missing entry"},
      {"9\nx y z\n1\n.5 1\n", "ends after 2 rows"},
      {"9\nx y\n1\n.5 1 2\n", "line 4 has 3 numbers"},
      {"9\nx x\n1\n.5 1\n", "duplicate name"},
      {"9\nx y\n1 .5\n.6 1\n", "not symmetric"},
      {"9\nx y\n-1\n0 1\n", "negative"},
      {"9\nx y z\n1\n.9 1\n.9 .5 1\n", "not positive semidefinite"},
      // x + y = z, whose correlations are 0.7071
      {"9\nx y z\n1.0000\n.0000 1.0000\n.7100 .7100 1.0000\n", "not positive semidefinite"},
      {"9\nx y z\n1.00\n.00 1.00\n.71 .71 1.00\n", "n=9 x,y,z"},
  });
}

}  // namespace sepset
