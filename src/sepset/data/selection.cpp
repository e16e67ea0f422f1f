#include "sepset/data/selection.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sepset/data/findings.hpp"
#include "sepset/data/keep_rows.hpp"
#include "sepset/data/lags.hpp"
#include "sepset/data/markers.hpp"

namespace sepset {
namespace {

enum class Match : std::uint8_t { equal, unequal, unknown };

// By row.
std::vector<Match> compare_cells(const TableColumn& column, const std::string& value,
                                 MissingMarkers markers) {
  if (column.overflow) {
    fail("--where cannot use column '{}', which has more than the limit of {} categories",
         column.name, kMostLevels);
  }
  require_labelled_codes(column);
  if (column.has_declared_levels()) markers.defaults = false;
  const bool wants_missing = markers.matches(value);
  const std::optional<double> number = value_in(column, value);
  // Declared labels such as 250.0 and 250.00 are different levels.
  const bool exact = column.has_declared_levels() && std::ranges::count(column.labels, value) > 0;
  const auto match = [&](bool missing, bool same) {
    if (missing) return wants_missing ? Match::equal : Match::unknown;
    return same ? Match::equal : Match::unequal;
  };
  std::vector<Match> by_code;
  by_code.reserve(column.labels.size() + 1);
  for (const std::string& label : column.labels) {
    by_code.push_back(match(markers.matches(label),
                            label == value || (!exact && number && number == parse_number(label))));
  }
  by_code.push_back(match(true, false));
  std::vector<Match> matches;
  matches.reserve(column.codes.size() + column.values.size());
  for (const Level code : column.codes) matches.push_back(by_code[code]);
  std::vector<double> values = column.values;
  blank_markers(column, markers, values);
  for (const double x : values)
    matches.push_back(match(std::isnan(x), number && is_same_value(column, x, *number)));
  return matches;
}

[[noreturn]] void refuse_value(const TableColumn& column, const RowFilter& filter) {
  std::set<std::string> labels(column.labels.begin(), column.labels.end());
  labels.erase("");
  const std::vector<std::string> known(labels.begin(), labels.end());
  fail("--where: column '{}' never has the value '{}'{}", column.name, filter.value,
       known.empty() ? "" : "; it has " + listing(known));
}

std::vector<std::uint32_t> matching_rows(const Table& table, const std::vector<RowFilter>& where,
                                         const ColumnMarkers& missing, Findings& findings) {
  std::vector<bool> kept(table.rows, true);
  std::map<std::string, std::vector<bool>> has_a_value;  // by column
  for (const RowFilter& filter : where) {
    const TableColumn& column =
        *std::ranges::find(table.columns, filter.column, &TableColumn::name);
    std::vector<Match> matches = compare_cells(column, filter.value, missing.of(column.name));
    matches.resize(table.rows, Match::unknown);
    if (std::ranges::count(matches, Match::equal) == 0) {
      if (filter.equal) refuse_value(column, filter);
      findings.add(Finding::idle_filter, filter.column + "!=" + filter.value);
    }
    std::vector<bool>& rows = filter.equal ? has_a_value[filter.column] : kept;
    rows.resize(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
      rows[row] = filter.equal ? rows[row] || matches[row] == Match::equal
                               : rows[row] && matches[row] == Match::unequal;
    }
  }
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < table.rows; ++row) {
    const auto holds = [&](const auto& entry) -> bool { return entry.second[row]; };
    if (kept[row] && std::ranges::all_of(has_a_value, holds)) rows.push_back(row);
  }
  if (rows.empty()) fail("no row meets all the conditions of --where");
  return rows;
}

}  // namespace

RowFilter parse_row_filter(std::string_view text) {
  const std::size_t sign = text.find('=');
  if (sign == std::string_view::npos || sign == 0) {
    fail("--where takes COLUMN=VALUE or COLUMN!=VALUE, not '{}'", text);
  }
  const bool equal = text[sign - 1] != '!';
  return {std::string(trim(text.substr(0, equal ? sign : sign - 1))),
          std::string(trim(text.substr(sign + 1))), equal};
}

NodeSet choose_columns(const Names& names, const Selection& selection) {
  for (const RowFilter& filter : selection.where) names.at(filter.column, "column");
  const NodeSet listed = names.matching(selection.columns, "column");
  const NodeSet excluded = names.matching(selection.exclude, "column");
  const NodeSet needed = names.at(columns_behind(selection.needed, names), "column");
  NodeSet chosen;
  for (Node v = 0; v < names.size(); ++v) {
    const bool allowed = (listed.empty() || contains(listed, v)) && !contains(excluded, v);
    if (!allowed && contains(needed, v)) {
      fail("column '{}' is needed, but --columns or --exclude leaves it out", names[v]);
    }
    if (allowed && (needed.empty() || contains(needed, v))) chosen.push_back(v);
  }
  if (chosen.empty()) fail("--exclude leaves no column");
  return chosen;
}

std::vector<LeftOut> columns_not_chosen(const std::vector<std::string>& header, const Names& names,
                                        const NodeSet& chosen) {
  std::vector<LeftOut> left_out;
  for (const std::string& name : header) {
    if (!contains(chosen, names.at(name))) left_out.push_back({name, Omission::not_chosen});
  }
  return left_out;
}

std::vector<std::uint32_t> select(Table& table, const Names& names, const NodeSet& chosen,
                                  const std::vector<RowFilter>& where, const ColumnMarkers& missing,
                                  Findings& findings) {
  std::vector<std::uint32_t> rows;
  if (!where.empty()) rows = matching_rows(table, where, missing, findings);
  std::erase_if(table.columns, [&](const TableColumn& column) {
    return !contains(chosen, names.at(column.name));
  });
  if (rows.empty()) return rows;
  for (TableColumn& column : table.columns) {
    keep_rows(column.codes, rows);
    keep_rows(column.values, rows);
    keep_rows(column.cells, rows);
  }
  table.rows = rows.size();
  return rows;
}

}  // namespace sepset
