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

/// A cell such as `-$1,200`, `12 %` or `70 kg`, taken apart. Both parts are empty for other text.
struct Quantity {
  std::string number;  ///< Its sign, digits and marks, which may not be a valid number.
  std::string_view unit;

  /// Whether the unit is a currency or a percentage.
  bool has_symbol() const;
};

Quantity split_unit(std::string_view cell);

/// Whether a spreadsheet would run the text. Such text is written with an apostrophe before it.
bool looks_like_formula(std::string_view text);

/// Removes that apostrophe.
void unprotect_formula(std::string& text);

struct MissingMarkers {
  /// Whether `NA`, `NaN`, `?`, `*` and their like are markers. An empty cell always is one.
  bool defaults = true;
  /// The user's own. One that is a number matches that number in any spelling.
  /// `COLUMN=VALUE` is a marker for that column alone, if the table has such a column.
  std::vector<std::string> words;

  bool matches(std::string_view cell) const;
};

}  // namespace sepset
