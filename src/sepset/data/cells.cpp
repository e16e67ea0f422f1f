#include "sepset/data/cells.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sepset/base/words.hpp"

namespace sepset {
namespace {

constexpr std::array<std::string_view, 6> kUnitSymbols = {"%", "$", "€", "£", "¥", "₹"};

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
  if (stop != end || error == std::errc::invalid_argument || std::isnan(value)) return std::nullopt;
  return value;  // out of range, it is 0 or an infinity
}

std::optional<double> number_with_any_mark(std::string text) {
  std::ranges::replace(text, ',', '.');
  return parse_number(text);
}

bool Quantity::has_symbol() const { return std::ranges::count(kUnitSymbols, unit) > 0; }

Quantity split_unit(std::string_view cell) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  Quantity quantity;
  if (cell.starts_with('-') || cell.starts_with('+')) {
    quantity.number = cell[0];
    cell.remove_prefix(1);
  }
  for (const std::string_view symbol : kUnitSymbols) {
    if (!cell.starts_with(symbol)) continue;
    quantity.unit = symbol;
    cell = trim(cell.substr(symbol.size()));
    break;
  }
  const std::size_t end = cell.find_last_of("0123456789") + 1;
  const std::string_view digits = cell.substr(0, end);
  std::string_view suffix = trim(cell.substr(end));
  if (suffix.starts_with(kNoBreakSpace)) suffix.remove_prefix(kNoBreakSpace.size());
  if (digits.empty() ||
      digits.find_first_not_of("0123456789.,' ", digits[0] == '-' ? 1 : 0) !=
          std::string_view::npos ||
      (!suffix.empty() && !quantity.unit.empty())) {
    return {};
  }
  if (!suffix.empty()) quantity.unit = suffix;
  quantity.number += digits;
  return quantity;
}

// Looks past apostrophes too, so that adding one never makes two texts equal.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r\n");
  if (first == std::string::npos) return false;
  return text.find_first_of("=+-@") == first && !std::isfinite(parse_number(text).value_or(NAN));
}

void unprotect_formula(std::string& text) {
  if (text.starts_with('\'') && looks_like_formula(std::string_view(text).substr(1)))
    text.erase(0, 1);
}

bool MissingMarkers::matches(std::string_view cell) const {
  static constexpr std::array<std::string_view, 7> kDefaults = {"NA", "NaN",  "nan", "NAN",
                                                                "?",  "#N/A", "*"};
  if (cell.empty() || (defaults && std::ranges::count(kDefaults, cell) > 0)) return true;
  if (words.empty()) return false;
  const auto number = parse_number(cell);
  return std::ranges::any_of(words, [&](const std::string& word) {
    return word == cell || (number && number == number_with_any_mark(word));
  });
}

}  // namespace sepset
