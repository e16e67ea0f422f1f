#include "sepset/io/text/graph_scanner.hpp"

#include <charconv>

#include "sepset/base/error.hpp"

namespace sepset {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kCodeEscape = "u{";

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }
bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == 0x7f; }
bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

std::string_view first_character(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && is_continuation(text[size])) ++size;
  return text.substr(0, size);
}

// The blocks of spaces, quotes, dashes, arrows and signs, which a bare name must not swallow.
// UTF-8 sorts as its code points do.
bool is_unicode_sign(std::string_view character) {
  constexpr std::pair<std::string_view, std::string_view> kBlocks[] = {
      {"\xC2\x80", "\u00b1"}, {"\u00b6", "\u00bf"}, {"\u2000", "\u206f"}, {"\u2190", "\u2bff"},
      {"\u3000", "\u3003"},   {"\ufeff", "\uff0f"}, {"\uff1a", "\uff20"}};
  return std::ranges::any_of(kBlocks, [&](const auto& block) {
    return block.first <= character && character <= block.second;
  });
}

}  // namespace

GraphScanner::GraphScanner(std::string_view text) : text_(text) {
  if (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
}

bool GraphScanner::take(char c) {
  if (!sees(c)) return false;
  ++at_;
  return true;
}

bool GraphScanner::skip_space() {
  bool new_line = false;
  for (;; ++at_) {
    if (is_line_end(at(at_))) {
      new_line = true;
    } else if (text_.substr(at_).starts_with(kNoBreakSpace)) {
      ++at_;
    } else if (!is_blank(at(at_))) {
      return new_line;
    }
  }
}

bool GraphScanner::continues_line() const {
  const std::size_t last = text_.substr(0, at_).find_last_not_of(" \t");
  return last != std::string_view::npos &&
         std::string_view("\n\r;,{}]\"").find(text_[last]) == std::string_view::npos;
}

bool GraphScanner::starts_name(std::size_t i) const {
  const char c = at(i);
  if ((c & 0x80) != 0) return !is_unicode_sign(first_character(text_.substr(i)));
  return is_plain_letter(c);
}

// The `o` of `a <-o b`, as against that of `a <-o; b` or `a <-other`.
bool GraphScanner::is_closing_circle(std::size_t i) const {
  if (at(i) != 'o' || starts_name(++i)) return false;
  while (is_blank(at(i))) ++i;
  return starts_name(i) || at(i) == '"' || at(i) == '{';
}

std::optional<Ends> GraphScanner::unicode_operator() {
  constexpr std::pair<std::string_view, Ends> kArrows[] = {
      {"→", kArrow},      {"⟶", kArrow},      {"←", kBackArrow}, {"⟵", kBackArrow},
      {"↔", kBidirected}, {"⟷", kBidirected}, {"— ", kLine},     {"– ", kLine}};
  for (const auto& [arrow, ends] : kArrows) {
    if (!text_.substr(at_).starts_with(arrow)) continue;
    at_ += arrow.size();
    return ends;
  }
  return std::nullopt;
}

std::optional<Ends> GraphScanner::edge_operator() {
  const char first = at(at_);
  if ((first & 0x80) != 0) return unicode_operator();
  Ends ends = kLine;
  if (first == '<') ends.near = Mark::head;
  if (first == '@' || (first == 'o' && at(at_ + 1) == '-' && continues_line())) {
    ends.near = Mark::circle;
  }
  std::size_t i = at_ + (ends.near == Mark::tail ? 0 : 1);
  if (at(i) != '-') return std::nullopt;
  while (at(i) == '-') ++i;
  if (at(i) == '>') ends.far = Mark::head;
  if (at(i) == '@' || is_closing_circle(i)) ends.far = Mark::circle;
  if (ends.far != Mark::tail) ++i;
  if (i == at_ + 1 || text_.substr(at_, i - at_) == "o-") return std::nullopt;
  if (!letter_circle_ && (first == 'o' || at(i - 1) == 'o')) letter_circle_ = at_;
  at_ = i;
  return ends;
}

std::optional<std::string_view> GraphScanner::name() {
  if (sees('"')) return quoted();
  const std::size_t start = at_;
  if (sees('-') && starts_name(at_ + 1) && (at_ == 0 || !starts_name(at_ - 1))) ++at_;
  while (starts_name(at_)) {
    at_ += (text_[at_] & 0x80) == 0 ? 1 : first_character(text_.substr(at_)).size();
  }
  if (at_ == start) return std::nullopt;
  return text_.substr(start, at_ - start);
}

std::optional<std::string_view> GraphScanner::value() {
  if (sees('"')) return quoted();
  const std::size_t start = at_;
  at_ = std::min(text_.find_first_of(" \t\r\n,;=\"[]{}<>", at_), text_.size());
  if (at_ == start) return std::nullopt;
  return text_.substr(start, at_ - start);
}

std::string_view GraphScanner::quoted() {
  unquoted_.clear();
  while (true) {
    read_quoted_piece();
    const std::size_t end = at_;
    skip_space();
    if (!take('+')) {
      at_ = end;
      return unquoted_;
    }
    skip_space();
    if (!sees('"')) expected("quoted text after '+'");
  }
}

void GraphScanner::read_quoted_piece() {
  const std::size_t start = at_++;
  while (!done() && !sees('"')) {
    if (sees('\\')) {
      read_backslashes();
    } else {
      unquoted_ += text_[at_++];
    }
  }
  if (!take('"') || starts_name(at_)) {
    fail_at(start, R"(this quote is not closed; a quote inside a name is written \")");
  }
}

// Backslashes stand for themselves, as in dagitty, except in a run before a quote, a line end or
// `u{`. There each pair is one backslash, and an odd one out escapes what follows.
void GraphScanner::read_backslashes() {
  const std::size_t start = at_;
  while (sees('\\')) ++at_;
  const std::size_t count = at_ - start;
  const bool is_code = text_.substr(at_).starts_with(kCodeEscape);
  const bool escapes = is_code || sees('"') || is_line_end(at(at_));
  unquoted_.append(escapes ? count / 2 : count, '\\');
  if (!escapes || count % 2 == 0) return;
  if (is_code) {
    unsigned code = 0x80;
    const char* digits = text_.data() + at_ + kCodeEscape.size();
    at_ = std::from_chars(digits, text_.data() + text_.size(), code, 16).ptr - text_.data();
    if (code >= 0x80 || !take('}')) fail_at(start, R"(\u{..} takes a hexadecimal code up to 7f)");
    unquoted_ += static_cast<char>(code);
  } else if (take('"')) {
    unquoted_ += '"';
  } else {
    take('\r');
    take('\n');
  }
}

void GraphScanner::fail_at(std::size_t position, std::string_view message) const {
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t i = 0; i < position; ++i) {
    if (text_[i] == '\n' || (text_[i] == '\r' && at(i + 1) != '\n')) {
      ++line;
      column = 1;
    } else if (!is_continuation(text_[i])) {
      ++column;
    }
  }
  fail("line {}, column {}: {}", line, column, message);
}

void GraphScanner::expected(std::string_view wanted) const {
  if (done()) fail_at(at_, fmt::format("expected {}, but the text ends", wanted));
  const std::string_view rest = text_.substr(at_);
  const std::string found = is_control(rest[0]) ? quote_name(rest.substr(0, 1))
                                                : fmt::format("'{}'", first_character(rest));
  std::string_view remedy =
      "edges are ->, <-, <->, --, @->, @-@ and @--, and a name with signs in it goes in straight "
      "double quotes";
  if (sees('#') || rest.starts_with("//") || rest.starts_with("/*")) {
    remedy = "graph text has no comments, and a name with signs in it goes in double quotes";
  }
  fail_at(at_, fmt::format("expected {}, but found {}; {}", wanted, found, remedy));
}

std::string quote_name(std::string_view text) {
  std::string out = "\"";
  std::size_t backslashes = 0;  // those just written
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"' || is_control(c) || text.substr(i).starts_with(kCodeEscape)) {
      out.append(backslashes, '\\');
    }
    if (is_control(c)) {
      out += fmt::format("\\u{{{:x}}}", static_cast<int>(c));
    } else {
      out.append(c == '"' ? 1 : 0, '\\') += c;
    }
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return out.append(backslashes, '\\') + '"';
}

}  // namespace sepset
