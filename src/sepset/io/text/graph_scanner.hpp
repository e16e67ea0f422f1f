// The words of graph text: names, edge operators and punctuation. Errors name a line and a column.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// Whether dagitty allows the character in a name without quotes.
constexpr bool is_plain_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.';
}

class GraphScanner {
 public:
  /// The text must outlive the scanner.
  explicit GraphScanner(std::string_view text);

  std::size_t position() const { return at_; }
  void move_to(std::size_t position) { at_ = position; }
  bool done() const { return at_ == text_.size(); }
  bool sees(char c) const { return !done() && text_[at_] == c; }

  /// These consume what they find, and nothing if it is not there.
  bool take(char c);
  std::optional<Ends> edge_operator();
  /// A bare or quoted name, valid until the next one is read.
  std::optional<std::string_view> name();
  /// An attribute's value, which may hold signs and the like without quotes.
  std::optional<std::string_view> value();

  /// Skips white space, and returns whether it held a line end.
  bool skip_space();

  /// Whether only blanks stand between the last word and this place.
  bool continues_line() const;

  /// Where `o` was first read as a circle mark, as in `a o-> b`.
  std::optional<std::size_t> letter_circle() const { return letter_circle_; }

  [[noreturn]] void fail_at(std::size_t position, std::string_view message) const;
  /// Says what stands at this place in place of `wanted`.
  [[noreturn]] void expected(std::string_view wanted) const;

 private:
  char at(std::size_t i) const { return i < text_.size() ? text_[i] : '\0'; }
  bool starts_name(std::size_t i) const;
  bool is_closing_circle(std::size_t i) const;
  std::optional<Ends> unicode_operator();
  std::string_view quoted();
  void read_quoted_piece();
  void read_backslashes();

  std::string_view text_;
  std::size_t at_ = 0;
  std::string unquoted_;
  std::optional<std::size_t> letter_circle_;
};

/// The text in double quotes, such that the scanner reads it back.
std::string quote_name(std::string_view text);

}  // namespace sepset
