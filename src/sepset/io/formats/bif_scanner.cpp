#include "sepset/io/formats/bif_scanner.hpp"

#include <algorithm>
#include <utility>

#include "sepset/base/words.hpp"

namespace sepset {
namespace {

bool is_bif_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

std::vector<BifToken> phrases_of(const std::vector<BifToken>& words) {
  std::vector<BifToken> phrases;
  for (const BifToken& word : words) {
    if (phrases.empty() || !word.continues) {
      phrases.push_back(word);
    } else {
      std::string_view& phrase = phrases.back().text;
      phrase = std::string_view(phrase.data(), word.text.data() + word.text.size());
    }
  }
  return phrases;
}

bool BifScanner::accept(char mark) { return token_.is(mark) && (advance(), true); }

bool BifScanner::accept(std::string_view keyword) {
  return token_.is_word && lowercase(token_.text) == keyword && (advance(), true);
}

void BifScanner::expect(char mark) {
  if (!accept(mark)) unexpected(fmt::format("'{}'", mark));
}

BifToken BifScanner::word(std::string_view what) {
  if (!token_.is_word || token_.text.empty()) unexpected(what);
  const BifToken word = token_;
  advance();
  return word;
}

std::vector<BifToken> BifScanner::words_until(char mark, std::string_view what) {
  const std::string wanted = fmt::format("{} or '{}'", what, mark);
  std::vector<BifToken> words;
  while (!accept(mark)) {
    words.push_back(word(wanted));
    if (!accept(',')) accept('|');
  }
  return words;
}

std::vector<BifToken> BifScanner::levels_between(char opening, char closing,
                                                 std::string_view what) {
  levels_end_ = closing;
  expect(opening);
  return words_until(closing, what);
}

bool BifScanner::skip_property() {
  if (!token_.is_word || lowercase(token_.text) != "property") return false;
  for (bool quoted = false; quoted || !rest_.starts_with(';'); skip(1)) {
    if (rest_.empty()) fail_at_token(token_, "the property has no closing ';'");
    quoted = rest_[0] != '\n' && quoted != (rest_[0] == '"');
  }
  skip(1);
  advance();
  return true;
}

void BifScanner::unexpected(std::string_view wanted) const {
  if (token_.is_end()) fail_at_token(token_, "expected {}, but the file ends", wanted);
  fail_at_token(token_, "expected {}, not '{}'", wanted, token_.text.substr(0, 60));
}

bool BifScanner::at_mark() const {
  const std::string_view marks = levels_end_ == 0 ? "{}(),;[]|" : "{}(),;";
  return marks.find(rest_[0]) != std::string_view::npos;
}

std::string_view BifScanner::skip(std::size_t count) {
  const std::string_view skipped = rest_.substr(0, count);
  line_ += std::count(skipped.begin(), skipped.end(), '\n');
  rest_.remove_prefix(skipped.size());
  return skipped;
}

std::string_view BifScanner::enclosed(std::string_view closing) {
  const std::size_t end = rest_.find(closing, closing.size());
  if (end == std::string::npos) fail("line {}: a closing {} is missing", line_, closing);
  return skip(end + closing.size()).substr(closing.size(), end - closing.size());
}

void BifScanner::skip_blanks() {
  while (!rest_.empty() && (is_bif_space(rest_[0]) || at_comment())) {
    if (rest_.starts_with("/*")) {
      enclosed("*/");
    } else {
      skip(at_comment() ? rest_.find_first_of("\r\n") : 1);
    }
  }
}

void BifScanner::advance() {
  if (token_.is(levels_end_)) levels_end_ = 0;
  const bool after_bare = std::exchange(is_bare_, false);
  skip(rest_.find_first_not_of(" \t"));
  const std::size_t after_blanks = rest_.size();
  skip_blanks();
  token_ = {{}, line_, !rest_.empty() && !at_mark()};
  if (!token_.is_word) {
    token_.text = skip(1);
  } else if (rest_[0] == '"') {
    token_.text = enclosed("\"");
  } else {
    const std::string_view start = rest_;
    while (!rest_.empty() && !at_mark() && !is_bif_space(rest_[0]) && !at_comment()) {
      rest_.remove_prefix(1);
    }
    token_.text = start.substr(0, start.size() - rest_.size());
    token_.continues = after_bare && start.size() == after_blanks;
    is_bare_ = true;
  }
}

}  // namespace sepset
