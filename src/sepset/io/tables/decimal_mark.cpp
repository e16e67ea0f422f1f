#include "sepset/io/tables/decimal_mark.hpp"

#include <algorithm>
#include <array>

#include "sepset/data/cells.hpp"

namespace sepset {
namespace {

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

// The length of the separator, if the text starts with one and with exactly three digits after it.
std::size_t group_separator(std::string_view text, std::string_view other_mark) {
  const std::array<std::string_view, 6> separators = {other_mark, " ",      "'",
                                                      "\u00A0",   "\u202F", "\u2019"};
  for (const std::string_view separator : separators) {
    if (text.starts_with(separator) && leading_digits(text.substr(separator.size())) == 3) {
      return separator.size();
    }
  }
  return 0;
}

}  // namespace

std::optional<std::string> respell_number(std::string_view cell, Decimal mark) {
  const std::string_view other_mark = mark == Decimal::point ? "," : ".";
  std::string plain;
  for (const std::string_view sign : {"-", "\u2212", "+"}) {
    if (!cell.starts_with(sign)) continue;
    plain += sign == "+" ? '+' : '-';
    cell.remove_prefix(sign.size());
    break;
  }
  if (std::size_t digits = leading_digits(cell); digits >= 1 && digits <= 3 && cell[0] != '0') {
    for (;; digits = 3) {
      const std::size_t gap = group_separator(cell.substr(digits), other_mark);
      if (gap == 0) break;
      plain += cell.substr(0, digits);
      cell.remove_prefix(digits + gap);
    }
  }
  if (cell.find(other_mark) != std::string_view::npos) return std::nullopt;
  plain += cell;
  std::ranges::replace(plain, ',', '.');
  if (!parse_number(plain)) return std::nullopt;
  return plain;
}

void DecimalEvidence::add(std::span<const TableColumn> columns) {
  for (const TableColumn& column : columns) {
    add(column.name, column.overflow ? std::span(&column.overflow->text, 1) : column.labels);
  }
}

void DecimalEvidence::add(const std::string& column, std::span<const std::string> labels) {
  DecimalEvidence found = *this;
  std::size_t words = 0;
  for (const std::string& cell : labels) {
    const Quantity quantity = split_unit(cell);
    const std::string& label = quantity.has_symbol() ? quantity.number : cell;
    const bool has_comma = label.find(',') != std::string::npos;
    if (!has_comma && (!found.point_.empty() || label.find('.') == std::string::npos)) {
      words += !parse_number(label) && !MissingMarkers{}.matches(label);
      continue;
    }
    const bool point = respell_number(label, Decimal::point).has_value();
    const bool comma = respell_number(label, Decimal::comma).has_value();
    words += !point && !comma;
    // Only semicolons suggest a country where 1.234 is a thousand and more.
    if (point == comma && (!point || (!has_comma && delimiter_ != ';'))) continue;
    std::string& example = point == comma ? found.ambiguous_ : point ? found.point_ : found.comma_;
    if (example.empty()) example = fmt::format("'{}' in column '{}'", cell, column);
  }
  if (2 * words <= labels.size()) *this = std::move(found);
}

std::optional<Decimal> DecimalEvidence::mark() const {
  if (!point_.empty()) return Decimal::point;
  if (!comma_.empty()) return Decimal::comma;
  return std::nullopt;
}

void DecimalEvidence::require_clear() const {
  constexpr std::string_view kRemedy = "give --decimal point or --decimal comma";
  if (!point_.empty() && !comma_.empty()) {
    fail("{} has a decimal point, but {} has a decimal comma; {}", point_, comma_, kRemedy);
  }
  if (!mark() && !ambiguous_.empty()) {
    fail("{} may be a fraction or thousands; {}", ambiguous_, kRemedy);
  }
}

}  // namespace sepset
