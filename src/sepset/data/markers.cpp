#include "sepset/data/markers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sepset/base/words.hpp"
#include "sepset/data/column_type.hpp"
#include "sepset/data/dates.hpp"

namespace sepset {
namespace {

constexpr double kSameInstant = 1e-10;  // in days: about ten microseconds

bool has_marker(const TableColumn& column, const std::string& word) {
  const MissingMarkers marker{false, {word}};
  const auto matches = [&](const std::string& cell) {
    const Quantity amount = split_unit(cell);
    const bool loses_unit = amount.has_symbol() || column.labels.size() > kMostIntegerLevels;
    return (!cell.empty() && marker.matches(cell)) ||
           (loses_unit && !amount.number.empty() && marker.matches(amount.number));
  };
  // The cells of a column that overflows are gone, so it may have had the marker.
  if (column.overflow || std::ranges::any_of(column.markers_met, matches)) return true;
  std::vector<bool> matching(column.labels.size() + 1);
  std::transform(column.labels.begin(), column.labels.end(), matching.begin(), matches);
  if (std::ranges::count(matching, true) > 0) {
    require_labelled_codes(column);
    return std::ranges::any_of(column.codes, [&](Level code) { return matching[code]; });
  }
  const std::optional<double> wanted = value_in(column, word);
  return wanted && std::ranges::any_of(column.values, [&](double value) {
           return is_same_value(column, value, *wanted);
         });
}

// `Glucos=0` was meant for a column, and `>=5` was not.
bool seems_to_name_a_column(std::string_view word) {
  const std::size_t sign = word.find('=');
  return sign != std::string_view::npos && word.find_first_not_of("<>! ") < sign;
}

}  // namespace

std::optional<ColumnWord> split_column_word(std::string_view word,
                                            std::span<const std::string> names) {
  for (std::size_t sign = word.find('='); sign != std::string_view::npos;
       sign = word.find('=', sign + 1)) {
    const auto name = std::ranges::find(names, trim(word.substr(0, sign)));
    if (name != names.end()) return ColumnWord{*name, std::string(trim(word.substr(sign + 1)))};
  }
  return std::nullopt;
}

ColumnMarkers::ColumnMarkers(const MissingMarkers& given, std::span<const std::string> names)
    : common_{given.defaults, {}} {
  std::vector<ColumnWord> own;
  for (const std::string& word : given.words) {
    if (auto split = split_column_word(word, names)) {
      own.push_back(std::move(*split));
    } else {
      common_.words.push_back(word);
    }
  }
  for (const auto& [column, value] : own) {
    by_column_.try_emplace(column, common_).first->second.words.push_back(value);
  }
}

const MissingMarkers& ColumnMarkers::of(const std::string& column) const {
  const auto own = by_column_.find(column);
  return own == by_column_.end() ? common_ : own->second;
}

std::vector<std::string> ColumnMarkers::idle(const Table& table, const Names& names,
                                             const NodeSet& chosen) const {
  const auto is_chosen = [&](const TableColumn& column) {
    return contains(chosen, names.at(column.name));
  };
  std::vector<std::string> words;
  for (const std::string& word : common_.words) {
    if (word.empty() || (chosen.size() < table.columns.size() && !seems_to_name_a_column(word)))
      continue;
    const auto has_word = [&](const TableColumn& column) { return has_marker(column, word); };
    if (std::ranges::none_of(table.columns, has_word)) words.push_back(word);
  }
  for (const TableColumn& column : table.columns) {
    for (const std::string& word : std::span(of(column.name).words).subspan(common_.words.size())) {
      if (!word.empty() && is_chosen(column) && !has_marker(column, word))
        words.push_back(column.name + "=" + word);
    }
  }
  return words;
}

void note_marker(std::string_view cell, std::vector<std::string>& met) {
  if (std::ranges::find(met, cell) == met.end()) met.emplace_back(cell);
}

std::optional<double> value_in(const TableColumn& column, const std::string& word) {
  if (column.declared != Declared::dates) return number_with_any_mark(word);
  const std::optional<DateOrder> order = date_order({word});
  return order ? days(word, *order) : std::nullopt;
}

bool is_same_value(const TableColumn& column, double value, double wanted) {
  return column.declared == Declared::dates ? std::abs(value - wanted) < kSameInstant
                                            : value == wanted;
}

void blank_markers(const TableColumn& column, const MissingMarkers& markers,
                   std::vector<double>& values) {
  for (const std::string& word : markers.words) {
    const std::optional<double> marker = value_in(column, word);
    if (!marker) continue;
    const auto is_marker = [&](double value) { return is_same_value(column, value, *marker); };
    std::ranges::replace_if(values, is_marker, NAN);
  }
}

bool is_likely_marker(std::string_view text) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"n/a",     "n.a.", "n.a",      "na",    "n/d",    "null",    "(null)",  "<null>",
       "missing", "<na>", "\\n",      "-nan",  "-",      "--",      "---",     "–",
       "—",       ".",    "..",       "...",   "._",     "#na",     "#nv",     "#n/d",
       "#n/b",    "#n/v", "#n/a n/a", "#null", "1.#ind", "-1.#ind", "1.#qnan", "-1.#qnan"});
  if (text == "NA") return false;  // a level only if the user turned the default markers off
  const std::string lower = lowercase(text);
  const bool lettered = lower.size() == 2 && lower[0] == '.' && lower[1] >= 'a' && lower[1] <= 'z';
  const bool formula_error =
      (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?'))) ||
      text.starts_with("Err:5") || text.starts_with("###");
  return lettered || formula_error || text == "NaT" || std::ranges::count(kWords, lower) > 0;
}

}  // namespace sepset
