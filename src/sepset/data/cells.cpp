#include "sepset/data/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace sepset {

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end || error == std::errc::invalid_argument || std::isnan(value)) return std::nullopt;
  if (error == std::errc()) return value;
  const bool tiny = text.find('-', 1) != std::string_view::npos ||
                    (text.find('.') <= 2 && text.find_first_of("eE") == std::string_view::npos);
  return tiny ? 0.0 : std::copysign(HUGE_VAL, text.starts_with('-') ? -1.0 : 1.0);
}

std::optional<double> number_with_any_mark(std::string text) {
  std::ranges::replace(text, ',', '.');
  return parse_number(text);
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
