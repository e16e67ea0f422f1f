#include "sepset/io/formats/bif_scanner.hpp"

#include <algorithm>

#include "sepset/base/words.hpp"

namespace sepset {
namespace {

bool is_bif_mark(char c) { return std::string_view("{}[](),;|").find(c) != std::string::npos; }
bool is_bif_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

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
    accept(',');
  }
  return words;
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
  skip_blanks();
  token_ = {{}, line_, !rest_.empty() && !is_bif_mark(rest_[0])};
  if (!token_.is_word) {
    token_.text = skip(1);
  } else if (rest_[0] == '"') {
    token_.text = enclosed("\"");
  } else {
    const std::string_view start = rest_;
    while (!rest_.empty() && !is_bif_mark(rest_[0]) && !is_bif_space(rest_[0]) && !at_comment()) {
      rest_.remove_prefix(1);
    }
    token_.text = start.substr(0, start.size() - rest_.size());
  }
}

}  // namespace sepset
