#include "sepset/data/role_cells.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace sepset {
namespace {

std::vector<std::uint32_t> ranks_of_words(RoleWords cells) {
  std::vector<std::tuple<double, std::string_view, std::uint32_t>> sorted;
  sorted.reserve(cells.words.size());
  for (const std::string_view word : cells.words)
    sorted.emplace_back(parse_number(word).value_or(INFINITY), word, sorted.size());
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> ranks(sorted.size());
  for (std::uint32_t rank = 0; rank < sorted.size(); ++rank)
    ranks[std::get<2>(sorted[rank])] = rank;
  for (std::uint32_t& code : cells.codes) code = code == kNoRoleCode ? code : ranks[code];
  return std::move(cells.codes);
}

}  // namespace

std::vector<double> RoleWords::spread(const std::vector<double>& by_word) const {
  std::vector<double> values;
  values.reserve(codes.size());
  for (const std::uint32_t code : codes)
    values.push_back(code == kNoRoleCode ? NAN : by_word[code]);
  return values;
}

std::size_t RoleWords::first_row(std::size_t word) const {
  return std::ranges::find(codes, word) - codes.begin();
}

bool has_text(const TableColumn& column) { return !column.codes.empty() || !column.cells.empty(); }

RoleWords role_words(const TableColumn& column, const TableFacts& table) {
  MissingMarkers markers = table.missing.of(column.name);
  if (column.has_declared_levels()) markers.defaults = false;
  RoleWords found;
  std::unordered_map<std::string_view, std::uint32_t> known;
  const auto code_of = [&](std::string_view cell) {
    const auto [entry, fresh] = known.try_emplace(cell, kNoRoleCode);
    if (fresh && !markers.matches(cell)) {
      entry->second = static_cast<std::uint32_t>(found.words.size());
      found.words.push_back(cell);
    }
    return entry->second;
  };
  found.codes.reserve(table.rows);
  for (const std::string& cell : column.cells) found.codes.push_back(code_of(cell));
  require_labelled_codes(column);
  std::vector<std::optional<std::uint32_t>> by_label(column.labels.size() + 1);
  by_label.back() = kNoRoleCode;
  for (const Level code : column.codes) {
    std::optional<std::uint32_t>& own = by_label[code];
    if (!own) own = code_of(column.labels[code]);
    found.codes.push_back(*own);
  }
  return found;
}

std::vector<double> role_numbers(const TableColumn& column, const TableFacts& table) {
  std::vector<double> values;
  if (has_text(column)) {
    const RoleWords cells = role_words(column, table);
    for (const std::string_view word : cells.words) {
      const std::optional<double> number = parse_number(word);
      if (!number) {
        fail("{}: '{}' is not a number; correct it, or name it with --missing",
             table.place(cells.first_row(values.size()), column.name), word);
      }
      values.push_back(*number);
    }
    values = cells.spread(values);
  } else {
    values = column.values;
    blank_markers(column, table.missing.of(column.name), values);
  }
  const auto infinite = std::ranges::find_if(values, [](double x) { return std::isinf(x); });
  if (infinite != values.end()) {
    fail("{}: the value is infinite; correct it, or name it with --missing",
         table.place(infinite - values.begin(), column.name));
  }
  return values;
}

std::vector<std::uint32_t> role_ranks(const TableColumn& column, const TableFacts& table) {
  if (has_text(column)) return ranks_of_words(role_words(column, table));
  const std::vector<double> values = role_numbers(column, table);
  std::vector<double> distinct = values;
  std::erase_if(distinct, [](double x) { return std::isnan(x); });
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::vector<std::uint32_t> ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    if (std::abs(value) >= kLeastInexactWhole) {
      fail("{}: numbers with so many digits cannot be told apart; make the column text",
           table.place(ranks.size(), column.name));
    }
    const auto rank = std::ranges::lower_bound(distinct, value) - distinct.begin();
    ranks.push_back(std::isnan(value) ? kNoRoleCode : static_cast<std::uint32_t>(rank));
  }
  return ranks;
}

}  // namespace sepset
