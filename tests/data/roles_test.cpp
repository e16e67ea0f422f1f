// The columns that describe rows: time, group, weights, counts and regimes, and several tables.
#include <gtest/gtest.h>

#include <numeric>

#include "sepset/base/random.hpp"
#include "sepset/data/dates.hpp"
#include "sepset/io/read_data.hpp"

namespace sepset {
namespace {

using RoleLines = std::vector<std::string>;
using RoleSteps = std::vector<std::int64_t>;

LoadedData with_roles(const std::string& text, const RoleOptions& roles) {
  DataOptions options;
  options.format = {';', Decimal::point, 1};
  options.typing.roles = roles;
  return parse_data(text, options);
}

std::string role_error(const std::string& text, const RoleOptions& roles) {
  try {
    with_roles(text, roles);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

RoleOptions roles_by(std::optional<std::string> RoleOptions::*role, const std::string& column) {
  RoleOptions roles;
  roles.*role = column;
  return roles;
}

LoadedData at_times(const RoleLines& times) {
  std::string text = "t;x\n";
  for (const std::string& time : times) text += fmt::format("{};{}.5\n", time, text.size());
  return with_roles(text, roles_by(&RoleOptions::time, "t"));
}

void expect_same_cells(const Dataset& one, const Dataset& other) {
  ASSERT_EQ(one.names, other.names);
  for (Node v = 0; v < one.size(); ++v) {
    EXPECT_EQ(one.columns[v].kind, other.columns[v].kind);
    EXPECT_EQ(one.columns[v].levels, other.columns[v].levels);
    EXPECT_EQ(one.columns[v].codes, other.columns[v].codes);
    EXPECT_EQ(one.columns[v].values, other.columns[v].values);
  }
}

TEST(TimeRole, FindsTheStepAndTheGapInEachSpelling) {
  const std::vector<std::pair<std::string, RoleLines>> cases = {
      {"5", {"1990", "1995", "2000", "2010", "2015"}},
      {"0.1", {"0.1", "0.2", "0.3", "0.5", "0.6"}},
      {"0.0833", {"2000.083", "2000.167", "2000.25", "2000.417", "2000.5"}},
      {"1 day", {"20240227", "20240228", "20240229", "20240302", "20240303"}},
      {"1 day", {"30/12/2023", "31/12/2023", "1/1/2024", "3/1/2024", "4/1/2024"}},
      {"1 business day", {"2024-01-04", "2024-01-05", "2024-01-08", "2024-01-10", "2024-01-11"}},
      {"1 week", {"2020-W52", "2020-W53", "2021-W01", "2021-W03", "2021-W04"}},
      {"4 weeks", {"2024-01-01", "2024-01-29", "2024-02-26", "2024-04-22", "2024-05-20"}},
      {"1 month", {"2023-12-31", "2024-01-31", "2024-02-29", "2024-04-30", "2024-05-31"}},
      {"1 month", {"202311", "202312", "202401", "202403", "202404"}},
      {"1 month", {"Nov 2023", "Dec 2023", "Jan 2024", "Mar 2024", "Apr 2024"}},
      {"1 month", {"11/1/2023", "12/1/2023", "1/1/2024", "3/1/2024", "4/1/2024"}},
      {"3 months", {"2023Q3", "2023Q4", "2024Q1", "2024Q3", "2024Q4"}},
      {"1 year", {"2019-07-01", "2020-07-01", "2021-07-01", "2023-07-01", "2024-07-01"}},
      {"30 minutes", {"11:30 am", "12:00 pm", "12:30 pm", "1:30 pm", "2:00 pm"}},
      {"1 hour",
       {"2024-03-31T00:00:00Z", "2024-03-31 02:00+01:00", "2024-03-31 04:00+02:00",
        "2024-03-31 04:00", "Mar 31, 2024 5:00"}}};
  for (auto [step, times] : cases) {
    SCOPED_TRACE(times[0]);
    std::swap(times[0], times[3]);
    const auto [data, summary] = at_times(times);
    EXPECT_EQ(data.row_facts.step, (RoleSteps{0, 1, 2, 4, 5}));
    EXPECT_EQ(data.row_facts.source, (std::vector<std::uint32_t>{3, 1, 2, 0, 4}));
    EXPECT_EQ(summary.roles.time.value_or(RoleSummary::Time{}).step, step);
  }
}

TEST(TimeRole, RecoversJitteredStepsWithRowsMissing) {
  Random random(1);
  for (const double missing : {0.0, 0.1, 0.3, 0.6}) {
    RoleLines times;
    RoleSteps steps;
    for (int step = 0; step < 300; ++step) {
      if (step > 0 && random.uniform() < missing) continue;
      steps.push_back(step);
      times.push_back(spell_days(19000 + (step + 0.15 * random.uniform()) / 96));
    }
    EXPECT_EQ(at_times(times).dataset.row_facts.step, steps) << missing;
  }
}

TEST(TimeRole, IrregularRowsFollowEachOtherExceptAfterAPause) {
  Random random(2);
  RoleLines times;
  double time = 0;
  for (int row = 0; row < 200; ++row)
    times.push_back(fmt::format("{}", time += row == 120 ? 50 : 0.01 + random.uniform()));
  const auto [data, summary] = at_times(times);
  EXPECT_NE(describe(summary).find("irregular"), std::string::npos);
  for (std::size_t row = 1; row < data.rows; ++row)
    EXPECT_EQ(data.row_facts.follows(row), row != 120) << row;
}

TEST(TimeRole, RegimesThatShareTimesAreSeparateSeries) {
  RoleOptions roles = roles_by(&RoleOptions::time, "t");
  const std::string text = "t;r;x\n1;b;.1\n1;a;.2\n2;b;.3\n2;a;.4\n";
  EXPECT_NE(role_error(text, roles).find("row 1 and row 2 have the same time"), std::string::npos);
  roles.regime = {"r"};
  const Dataset data = with_roles(text, roles).dataset;
  EXPECT_EQ(data.columns[0].values, (std::vector{.2, .4, .1, .3}));
  EXPECT_TRUE(data.row_facts.follows(1) && !data.row_facts.follows(2) && data.row_facts.follows(3));
}

TEST(GroupRole, ShufflingAPanelChangesNothing) {
  Random random(3);
  RoleLines lines;
  for (int row = 0; row < 120; ++row) {
    lines.push_back(fmt::format("s{};{};{};{};{}", row / 6, row % 6, 1 + row % 7, random.uniform(),
                                random.uniform() < 0.5 ? "a" : "b"));
  }
  RoleOptions roles = roles_by(&RoleOptions::group, "id");
  roles.time = "t";
  roles.weights = "w";
  const Dataset sorted = with_roles("id;t;w;x;y\n" + join(lines, "\n"), roles).dataset;
  random.shuffle(lines);
  const Dataset shuffled = with_roles("id;t;w;x;y\n" + join(lines, "\n"), roles).dataset;
  expect_same_cells(sorted, shuffled);
  EXPECT_EQ(sorted.names.all(), (RoleLines{"x", "y"}));
  EXPECT_EQ(sorted.row_facts.groups(), 20);
  EXPECT_EQ(sorted.row_facts.group, shuffled.row_facts.group);
  EXPECT_EQ(sorted.row_facts.step, shuffled.row_facts.step);
  EXPECT_EQ(sorted.row_facts.weight, shuffled.row_facts.weight);
}

TEST(GroupRole, IdentifiersDifferByTheirSpelling) {
  const std::string text =
      "id;x\n1.1;.1\n1.10;.2\n90071992547409921;.3\n90071992547409922;.4\nNA;.5\n1.1;.6\n";
  const auto [data, summary] = with_roles(text, roles_by(&RoleOptions::group, "id"));
  EXPECT_EQ(data.row_facts.group, (std::vector<std::uint32_t>{0, 0, 1, 2, 3}));
  EXPECT_NE(describe(summary).find("left out (no group): 1 row"), std::string::npos);
}

TEST(CountRole, GivesTheExpandedTable) {
  Random random(4);
  std::string counted_rows = "a;b;k\n";
  std::string expanded = "a;b\n";
  for (int row = 0; row < 9; ++row) {
    // The numbers of `a` are distinct until they are repeated, and one level of `b` never occurs.
    const std::string cells = fmt::format("{};{}", row, row == 4 ? "rare" : (row < 4 ? "u" : "v"));
    const int count = row == 4 ? 0 : 2 + static_cast<int>(5 * random.uniform());
    counted_rows += fmt::format("{};{}\n", cells, count);
    for (int copy = 0; copy < count; ++copy) expanded += cells + "\n";
  }
  expect_same_cells(with_roles(counted_rows, roles_by(&RoleOptions::frequency, "k")).dataset,
                    with_roles(expanded, {}).dataset);
}

TEST(CountRole, IsNotSuspectedOfRowsThatAreDistinctByChance) {
  Random random(5);
  for (int columns = 1; columns <= 16; ++columns) {
    std::string text = "n";
    for (int column = 0; column < columns; ++column) text += fmt::format(";x{}", column);
    for (int row = 0; row < 40; ++row) {
      text += fmt::format("\n{}", static_cast<int>(30 * random.uniform()));
      for (int column = 0; column < columns; ++column) text += random.uniform() < 0.5 ? ";u" : ";v";
    }
    EXPECT_EQ(with_roles(text, {}).dataset.rows, 40) << columns;
  }
}

TEST(WeightRole, ZeroDropsOutAndEqualWeightsAreNone) {
  const RoleOptions roles = roles_by(&RoleOptions::weights, "w");
  const auto [data, summary] = with_roles("w;x\n1;.1\n0;.2\n3;.3\n", roles);
  ASSERT_EQ(data.row_facts.weight.size(), 2U);
  EXPECT_EQ(data.row_facts.weight[1] / data.row_facts.weight[0], 3);
  EXPECT_DOUBLE_EQ(summary.roles.weights.value_or(RoleSummary::Weights{}).effective_rows, 1.6);
  EXPECT_TRUE(with_roles("w;x\n2;.1\n0;.2\n2;.3\n", roles).dataset.row_facts.weight.empty());
}

TEST(RegimeRole, FlagsAndLevelsFindTheirRegimes) {
  const std::string text = "p;q;x;y\n0;0;.1;.4\n1;0;.2;.1\n1;1;.3;.3\n0;0;.4;.2\n";
  RoleOptions roles;
  roles.regime = {"p", "q"};
  roles.targets = {"p=x", "q=y"};
  const RowFacts facts = with_roles(text, roles).dataset.row_facts;
  RoleLines found;
  for (const auto& [name, targets] : facts.regimes)
    found.push_back(name + ":" + join(targets, ","));
  EXPECT_EQ(found, (RoleLines{"none:", "p:x", "p+q:x,y"}));
  EXPECT_EQ(facts.regime, (std::vector<Level>{0, 1, 2, 0}));
  roles.regime = {"p"};
  roles.targets = {"1.0=y, x"};
  EXPECT_EQ(with_roles(text, roles).dataset.row_facts.regimes[1].targets, (RoleLines{"x", "y"}));
}

TEST(SeveralTables, AreTypedAsOne) {
  std::string large = "x,k\n";
  for (int row = 0; row < 300; ++row) large += fmt::format("{}.25,{}\n", row, row % 2);
  const RoleLines files = {large, "k,x\nnone,7\n1,8\n"};
  const Dataset data = read_groups({"a", "b"}, [&](std::size_t i) { return files[i]; }).dataset;
  expect_same_cells(data, parse_data(large + "7,none\n8,1\n").dataset);
  EXPECT_EQ(std::accumulate(data.row_facts.group.begin(), data.row_facts.group.end(), 0U), 2);
}

}  // namespace
}  // namespace sepset
