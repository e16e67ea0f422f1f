// What the text of one cell means: a number, a missing value, or a word.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sepset {

/// The value of `12`, `+1.5`, `-.25`, `1E-3` and the like, correctly rounded. `inf`, and a number
/// too large for a double, give an infinity. `nan` is no number.
std::optional<double> parse_number(std::string_view text);

/// The same, with a decimal point or a decimal comma.
std::optional<double> number_with_any_mark(std::string text);

struct MissingMarkers {
  /// Whether `NA`, `NaN`, `?`, `*` and their like are markers. An empty cell always is one.
  bool defaults = true;
  /// The user's own. One that is a number matches that number in any spelling.
  std::vector<std::string> words;

  bool matches(std::string_view cell) const;
};

}  // namespace sepset
