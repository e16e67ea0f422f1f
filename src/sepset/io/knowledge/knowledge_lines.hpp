// What the formats of knowledge share: lines of words with comments, and names of variables.
#pragma once

#include <set>

#include "sepset/graph/knowledge.hpp"
#include "sepset/io/text/records.hpp"

namespace sepset {

using NodePairs = std::set<std::pair<Node, Node>>;

KnowledgeSpec::Pairs named_pairs(const NodePairs& pairs, const Names& names);

/// Throws unless all words are variables, and lists each other one with the nearest name.
void require_variables(const std::set<std::string>& words, const Names& names);

/// Reads the lines that are neither empty nor comments, and collects the unknown names in them.
class KnowledgeLines {
 public:
  KnowledgeLines(const Text& text, const Names& names, std::size_t begin = 0);

  /// The offset of the next line.
  std::size_t position() const { return position_; }
  /// The next line as it is written; empty at the end.
  std::string_view peek() const;
  /// Moves to the next line and returns its words, without a comment or empty cells at the end.
  /// Empty at the end.
  std::vector<std::string> next(char delimiter);

  const Names& names() const { return names_; }
  /// The variable of this name. An unknown name is noted.
  std::optional<Node> variable(const std::string& name);
  /// Throws, listing every unknown name and the nearest known one.
  void require_known() const;

  /// Throws, naming the current line.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  bool is_comment(std::string_view rest) const;
  void skip_comments();

  const Text& text_;
  const Names& names_;
  std::size_t start_ = 0;
  std::size_t position_;
  std::set<std::string> unknown_;
  std::size_t first_unknown_ = 0;
  std::size_t last_unknown_ = 0;
};

}  // namespace sepset
