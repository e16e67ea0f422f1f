// Other programs store a flag such as `latent` with a value, which may say that it is off.
#pragma once

#include <algorithm>
#include <array>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"

namespace sepset {

/// Whether the attribute is one of the two node flags that change a graph's separations.
inline bool is_hiding_flag(std::string_view key) { return key == "latent" || key == "selected"; }

/// Whether the value is zero, a word for no, or a marker of a missing value.
inline bool is_off(std::string_view value) {
  constexpr std::array<std::string_view, 9> kWords = {"false", "f",    "no", "n",  "off",
                                                      "none",  "null", "na", "nan"};
  value = trim(value);
  return parse_number(value) == 0.0 || std::ranges::count(kWords, lowercase(value)) > 0;
}

}  // namespace sepset
