// Wording shared by messages, and the tables that give each enumerator the name that users type.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sepset/base/error.hpp"

namespace sepset {

std::string join(std::span<const std::string> items, std::string_view separator);

/// "a, b, c", or "a, b and 7 more" past `most` items.
std::string listing(std::span<const std::string> items, std::size_t most = 12);

/// "1 edge", "2 edges".
std::string counted(std::size_t count, std::string_view noun);

/// Lowers ASCII letters only.
std::string lowercase(std::string_view text);

/// Drops ASCII white space from both ends.
std::string_view trim(std::string_view text);

/// The names of an enum's values, in their order.
template <class Enum, std::size_t N>
struct Vocabulary {
  std::string_view what;
  std::array<std::string_view, N> words;

  std::string_view operator()(Enum value) const { return words[static_cast<std::size_t>(value)]; }

  std::string choices() const {
    return join(std::vector<std::string>(words.begin(), words.end()), ", ");
  }

  /// Ignores letter case. Throws, listing the choices, on any other word.
  Enum parse(std::string_view word) const {
    const std::string lower = lowercase(word);
    for (std::size_t i = 0; i < N; ++i) {
      if (words[i] == lower) return static_cast<Enum>(i);
    }
    fail("unknown {} '{}'; choose one of {}", what, word, choices());
  }
};

}  // namespace sepset
