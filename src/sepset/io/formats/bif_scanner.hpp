// The words and punctuation of BIF, without its comments. Errors name a line.
#pragma once

#include <string_view>
#include <vector>

#include "sepset/base/error.hpp"

namespace sepset {

struct BifToken {
  std::string_view text;
  std::size_t line = 1;
  bool is_word = false;  ///< Otherwise a punctuation mark or, without text, the end.
  bool continues =
      false;  ///< Whether it is a bare word, and only blanks part it from the last one.

  bool is(char mark) const { return !is_word && text.starts_with(mark); }
  bool is_end() const { return !is_word && text.empty(); }
};

/// The tokens, with each run of bare words joined into one. bnlearn writes names and levels with
/// their spaces and without quotes, while JavaBayes parts them by spaces.
std::vector<BifToken> phrases_of(const std::vector<BifToken>& words);

template <class... Args>
[[noreturn]] void fail_at_token(const BifToken& token, fmt::format_string<Args...> format,
                                Args&&... args) {
  fail("line {}: {}", token.line, fmt::format(format, std::forward<Args>(args)...));
}

class BifScanner {
 public:
  /// The text must outlive the scanner and its tokens.
  explicit BifScanner(std::string_view text) : rest_(text) { advance(); }

  const BifToken& peek() const { return token_; }

  /// These consume what they find, and nothing if it is not there.
  bool accept(char mark);
  bool accept(std::string_view keyword);
  /// A property is free text, up to the next semicolon outside quotes.
  bool skip_property();

  /// These throw if it is not there. `what` names the word in the message.
  void expect(char mark);
  BifToken word(std::string_view what);
  /// Commas or bars between the words are optional.
  std::vector<BifToken> words_until(char mark, std::string_view what);
  /// The same between two marks. A level may hold square brackets, as an interval does.
  std::vector<BifToken> levels_between(char opening, char closing, std::string_view what);

  [[noreturn]] void unexpected(std::string_view wanted) const;

 private:
  bool at_comment() const { return rest_.starts_with("//") || rest_.starts_with("/*"); }
  bool at_mark() const;
  std::string_view skip(std::size_t count);
  std::string_view enclosed(std::string_view closing);
  void skip_blanks();
  void advance();

  std::string_view rest_;
  std::size_t line_ = 1;
  BifToken token_;
  bool is_bare_ = false;  // whether the token is a word without quotes
  char levels_end_ = 0;   // the mark that will close a list of levels
};

}  // namespace sepset
