#include "sepset/io/knowledge/knowledge_lines.hpp"

#include <algorithm>

#include "sepset/base/words.hpp"

namespace sepset {

KnowledgeSpec::Pairs named_pairs(const NodePairs& pairs, const Names& names) {
  KnowledgeSpec::Pairs named;
  for (const auto& [a, b] : pairs) named.emplace_back(names[a], names[b]);
  return named;
}

void require_variables(const std::set<std::string>& words, const Names& names) {
  try {
    names.at(std::vector(words.begin(), words.end()), "variable");
  } catch (const Error& error) {
    fail("{}; name only columns that are in use, spelled as in the data", error.what());
  }
}

KnowledgeLines::KnowledgeLines(const Text& text, const Names& names, std::size_t begin)
    : text_(text), names_(names), position_(begin) {
  text.require_utf8(text.view());
  skip_comments();
}

std::string_view KnowledgeLines::peek() const {
  return trim(text_.view().substr(position_, text_.next_line(position_) - position_));
}

std::vector<std::string> KnowledgeLines::next(char delimiter) {
  std::vector<std::string> words;
  while (words.empty() && position_ < text_.size()) {
    start_ = position_;
    position_ = text_.next_line(start_);
    if (RecordScanner scanner(text_, delimiter, start_, position_); scanner.next()) {
      if (scanner.position() > position_) refuse("a quote does not close on its line; close it");
      for (std::size_t i = 0; i < scanner.cells() && !is_comment(trim(scanner.raw(i))); ++i) {
        words.push_back(clean_cell(scanner.raw(i)));
      }
    }
    while (!words.empty() && words.back().empty()) words.pop_back();
    skip_comments();
  }
  return words;
}

// A variable may be called "#visits" or "# of visits".
bool KnowledgeLines::is_comment(std::string_view rest) const {
  if (!rest.starts_with('#') && !rest.starts_with("//")) return false;
  return std::ranges::none_of(std::array{" \t,;", "\t,;"}, [&](const char* ends) {
    return names_.find(trim(rest.substr(0, rest.find_first_of(ends)))).has_value();
  });
}

void KnowledgeLines::skip_comments() {
  const auto is_blank = [](std::string_view line) {
    return line.find_first_not_of(" \t,;") == std::string_view::npos;
  };
  while (position_ < text_.size() && (is_blank(peek()) || is_comment(peek()))) {
    position_ = text_.next_line(position_);
  }
}

std::optional<Node> KnowledgeLines::variable(const std::string& name) {
  const std::optional<Node> node = names_.find(name);
  if (!node) {
    if (unknown_.empty()) first_unknown_ = start_;
    last_unknown_ = start_;
    unknown_.insert(name);
  }
  return node;
}

void KnowledgeLines::require_known() const {
  try {
    require_variables(unknown_, names_);
  } catch (const Error& error) {
    const std::size_t first = text_.line_at(first_unknown_);
    const std::size_t last = text_.line_at(last_unknown_);
    fail("{}: {}",
         first == last ? fmt::format("line {}", first) : fmt::format("lines {} to {}", first, last),
         error.what());
  }
}

void KnowledgeLines::refuse(const std::string& cause) const {
  fail("line {}: {}", text_.line_at(start_), cause);
}

}  // namespace sepset
