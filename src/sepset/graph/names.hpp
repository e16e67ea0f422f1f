// The names of the nodes. They are always sorted, and node i is the i-th name. So two graphs on
// the same names number them alike, and no algorithm can see the order in which a file gave them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sepset/graph/node_set.hpp"

namespace sepset {

/// Cheap to copy.
class Names {
 public:
  Names() : Names(std::vector<std::string>{}) {}
  /// Sorts the names. Throws if one occurs twice.
  explicit Names(std::vector<std::string> names);
  /// X0, X1, ..., padded with zeros so that they sort by number.
  static Names numbered(Node count);

  Node size() const { return static_cast<Node>(names_->size()); }
  const std::string& operator[](Node node) const { return (*names_)[node]; }
  const std::vector<std::string>& all() const { return *names_; }
  std::vector<std::string> of(Nodes nodes) const;

  std::optional<Node> find(std::string_view name) const;
  /// These throw on unknown names, and list each with the nearest known one.
  Node at(const std::string& name, std::string_view noun = "node") const;
  NodeSet at(const std::vector<std::string>& names, std::string_view noun = "node") const;
  /// The same, except that a word which is no name may be a pattern, and must then match some.
  NodeSet matching(const std::vector<std::string>& words, std::string_view noun) const;

  /// "{A, B}".
  std::string braced(Nodes nodes) const;

  bool operator==(const Names& other) const {
    return names_ == other.names_ || *names_ == *other.names_;
  }

 private:
  std::shared_ptr<const std::vector<std::string>> names_;
};

/// Whether the whole name fits a pattern in which `*` is any run of characters.
bool matches_pattern(std::string_view pattern, std::string_view name);

/// Throws unless the names are the same, and lists the difference.
void require_same_nodes(const Names& first, const Names& second);

}  // namespace sepset
