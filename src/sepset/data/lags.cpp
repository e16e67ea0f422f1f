#include "sepset/data/lags.hpp"

#include <cmath>

#include "sepset/base/name_list.hpp"
#include "sepset/data/rows.hpp"

namespace sepset {
namespace {

constexpr std::size_t kFewestLaggedRows = 4;

bool changes_within_a_group(const Dataset& data, const Column& column) {
  const std::vector<std::uint32_t>& group = data.row_facts.group;
  double seen = NAN;
  for (std::size_t r = 0; r < data.rows; ++r) {
    if (r > 0 && !group.empty() && group[r] != group[r - 1]) seen = NAN;
    if (column.is_categorical() && column.codes[r] == column.levels.size()) continue;
    const double value = column.is_categorical() ? column.codes[r] : column.values[r];
    if (value < seen || value > seen) return true;
    if (std::isnan(seen)) seen = value;
  }
  return false;
}

void require_lags_within_limits(const Dataset& data, std::size_t series) {
  const std::size_t lags = data.row_facts.lags;
  const std::size_t columns = data.columns.size() + series * lags;
  if (columns > kMostLaggedColumns || columns * data.rows > kMostLaggedCells) {
    fail(
        "--lags {} makes {} of {}, and the limits are {} columns and {} cells; take fewer lags, or "
        "choose some columns with --columns",
        lags, counted(columns, "column"), counted(data.rows, "row"), kMostLaggedColumns,
        kMostLaggedCells);
  }
}

void require_free_lag_name(const Names& names, const std::string& name, std::size_t lags) {
  const auto [variable, lag] = split_lagged_name(name);
  if (lag == 0 || lag > lags || !names.find(variable)) return;
  fail("--lags needs the name '{}' for an earlier value of '{}'; rename that column", name,
       variable);
}

std::vector<std::uint32_t> rows_with_all_lags(const Dataset& data) {
  const RowFacts& facts = data.row_facts;
  std::vector<std::uint32_t> rows;
  for (std::uint32_t r = 0; r < data.rows; ++r) {
    if (facts.follows(r, facts.lags)) rows.push_back(r);
  }
  if (rows.size() < kFewestLaggedRows) {
    fail("--lags {} leaves {} of {}, and at least {} are needed: a row must follow {}{}{}",
         facts.lags, rows.size(), counted(data.rows, "row"), kFewestLaggedRows,
         counted(facts.lags, "other"), facts.group.empty() ? "" : " of its group",
         facts.step.empty() ? "" : " without a gap in time");
  }
  return rows;
}

}  // namespace

std::vector<std::string> columns_behind(std::vector<std::string> needed, const Names& header) {
  for (std::string& name : needed) {
    const std::string_view variable = split_lagged_name(name).first;
    if (!header.find(name) && header.find(variable)) name.resize(variable.size());
  }
  return needed;
}

void require_needed_lags(const std::vector<std::string>& needed, const Names& header,
                         std::size_t lags) {
  for (const std::string& name : needed) {
    const auto [variable, lag] = split_lagged_name(name);
    if (header.find(name)) {
      require_free_lag_name(header, name, lags);
    } else if (lag > lags && header.find(variable)) {
      fail("there is no column '{}'; for an earlier value of '{}', give --lags {} or more", name,
           variable, lag);
    }
  }
}

TimeSlices time_slices_in(const Dataset& data) {
  TimeSlices time(data.names, data.row_facts.lags);
  if (time.empty() && data.row_facts.lags > 1) time = TimeSlices(data.names, 1);
  return time;
}

void add_lags(LoadedData& loaded) {
  auto& [data, summary] = loaded;
  const std::size_t lags = data.row_facts.lags;
  if (lags == 0) return;
  std::vector<Node> series;
  std::vector<std::string> timeless;
  for (const Node v : data.file_order) {
    if (changes_within_a_group(data, data.columns[v])) {
      series.push_back(v);
    } else {
      timeless.push_back(data.names[v]);
    }
  }
  require_lags_within_limits(data, series.size());
  for (const std::string& name : data.names.all()) require_free_lag_name(data.names, name, lags);
  std::vector<std::uint32_t> rows = rows_with_all_lags(data);
  if (series.empty()) {
    fail("--lags needs a column that changes{}, and none does",
         data.row_facts.group.empty() ? "" : " within a group");
  }

  RowFacts& facts = data.row_facts;
  for (std::size_t r = facts.step.size(); r < data.rows; ++r) {  // each group starts at time 0
    const bool goes_on = r > 0 && (facts.group.empty() || facts.group[r] == facts.group[r - 1]);
    facts.step.push_back(goes_on ? facts.step.back() + 1 : 0);
  }
  Dataset result = select_rows(data, rows);
  std::vector<std::string> names = data.names.of(data.file_order);
  std::vector<Column> columns;
  for (const Node v : data.file_order) columns.push_back(std::move(result.columns[v]));
  for (std::size_t lag = 1; lag <= lags; ++lag) {
    throw_if_cancelled();
    for (std::uint32_t& r : rows) --r;
    Dataset earlier = select_rows(data, rows);
    for (const Node v : series) {
      names.push_back(lagged_name(data.names[v], lag));
      columns.push_back(std::move(earlier.columns[v]));
    }
  }
  result.names = Names(names);
  result.file_order.clear();
  result.columns.assign(names.size(), {});
  for (std::size_t i = 0; i < names.size(); ++i) {
    result.file_order.push_back(result.names.at(names[i]));
    result.columns[result.file_order.back()] = std::move(columns[i]);
  }
  summary.notes.push_back(
      fmt::format("{} of them have {}", result.rows,
                  lags == 1 ? "a row before" : fmt::format("{} rows before", lags)));
  if (!timeless.empty())
    summary.notes.push_back("no lags for what never changes: " + name_list(timeless));
  data = std::move(result);
}

}  // namespace sepset
