// Lines and words of the graph formats that have no quotes.
#pragma once

#include <algorithm>

#include "sepset/base/words.hpp"

namespace sepset {

/// Removes and returns what stands before the first of the separators, and removes that too.
inline std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

/// Removes the first word and the blanks after it, and returns the word. The text is trimmed.
inline std::string_view take_word(std::string_view& text) {
  const std::string_view word = take_until(text, " \t");
  text = trim(text);
  return word;
}

/// Removes the first line with its LF, CRLF or CR, and returns it trimmed.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view whole = text;
  const std::string_view line = take_until(text, "\r\n");
  if (whole.substr(line.size()).starts_with("\r\n")) text.remove_prefix(1);
  return trim(line);
}

/// Visits each line, trimmed. Errors get the line's number.
template <class Visit>
void for_each_trimmed_line(std::string_view text, Visit&& visit) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    try {
      visit(take_line(text));
    } catch (const Error& error) {
      fail("line {}: {}", number, error.what());
    }
  }
}

}  // namespace sepset
