#include "sepset/data/time_values.hpp"

#include <algorithm>
#include <cmath>

#include "sepset/data/dates.hpp"
#include "sepset/data/role_cells.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

TimeValues times_of_numbers(std::vector<double> values) {
  // A day such as 20240131, and then a month such as 202401.
  for (const bool are_months : {false, true}) {
    const auto read = [&](double x) {
      if (std::isnan(x)) return std::optional(x);
      return x == std::trunc(x) ? compact_date_days(are_months ? 100 * x + 1 : x) : std::nullopt;
    };
    if (!std::ranges::all_of(values, [&](double x) { return read(x).has_value(); })) continue;
    for (double& value : values) value = read(value).value_or(NAN);
    return {std::move(values), true};
  }
  return {std::move(values), false};
}

// NaN for a word that has no days in this order.
std::vector<double> days_of_words(const RoleWords& cells, DateOrder order) {
  std::vector<double> found;
  found.reserve(cells.words.size());
  for (const std::string_view word : cells.words) {
    throw_if_cancelled();
    const std::optional<double> day = days(word, order);
    found.push_back(day ? *day : period_days(word).value_or(NAN));
  }
  return found;
}

std::size_t first_unread(const std::vector<double>& found) {
  return std::ranges::find_if(found, [](double x) { return std::isnan(x); }) - found.begin();
}

bool share_day_of_month(const std::vector<double>& found) {
  const auto day = [](double x) { return spell_days(x).substr(8, 2); };
  return std::ranges::all_of(found, [&](double x) { return day(x) == day(found[0]); });
}

TimeValues times_of_dates(const RoleWords& cells, const std::string& name,
                          const TableFacts& table) {
  const std::vector<double> one = days_of_words(cells, DateOrder::day_first);
  const std::vector<double> other = days_of_words(cells, DateOrder::month_first);
  const std::size_t read = std::max(first_unread(one), first_unread(other));
  if (read < one.size()) {
    fail(
        "{}: '{}' cannot be read as a time like the others; write it as 2024-01-31 or "
        "2024-01-31 09:30, or name it with --missing",
        table.place(cells.first_row(read), name), cells.words[read]);
  }
  if (first_unread(other) < read || one == other) return {cells.spread(one), true};
  if (first_unread(one) < read) return {cells.spread(other), true};
  // 1/2/2024 and 1/3/2024 are months, whichever comes first.
  if (share_day_of_month(one)) return {cells.spread(one), true};
  if (share_day_of_month(other)) return {cells.spread(other), true};
  fail("column '{}': dates such as '{}' can be read in two ways; write them all as 2024-01-31",
       name, cells.words[std::ranges::mismatch(one, other).in1 - one.begin()]);
}

// Empty unless the levels have an order.
std::vector<double> places_of_levels(const TableColumn& source, const ColumnRequest& request,
                                     const TableFacts& table) {
  if (source.overflow) return {};
  ColumnRequest asked = request.ordered ? request : ColumnRequest{};
  asked.insist = true;
  const Column column = type_column(source, asked, table).column;
  if (column.kind == ColumnKind::label) return {};
  std::vector<double> places = column.values;
  for (const Level code : column.codes) places.push_back(code < column.levels.size() ? code : NAN);
  return places;
}

}  // namespace

TimeValues read_times(const TableColumn& column, const ColumnRequest& request,
                      const TableFacts& table) {
  if (column.declared == Declared::dates) return {role_numbers(column, table), true};
  if (!has_text(column)) return times_of_numbers(role_numbers(column, table));
  if (!request.order.empty()) return {places_of_levels(column, request, table)};
  const RoleWords cells = role_words(column, table);
  const auto is_number = [](std::string_view word) { return parse_number(word).has_value(); };
  const std::size_t numbers = std::ranges::count_if(cells.words, is_number);
  if (numbers == cells.words.size() ||
      (2 * numbers >= cells.words.size() && column.declared != Declared::ordered)) {
    return times_of_numbers(role_numbers(column, table));
  }
  if (is_date(cells.words.front()) || is_date(cells.words.back()))
    return times_of_dates(cells, column.name, table);
  std::vector<double> places = places_of_levels(column, request, table);
  if (places.empty()) {
    fail(
        "{}: '{}' is neither a number nor a date; for --time, give the order of words with "
        "--ordinal, as in '{}=first,second'",
        table.place(cells.first_row(0), column.name), cells.words[0], column.name);
  }
  return {std::move(places)};
}

}  // namespace sepset
