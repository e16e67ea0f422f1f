// Lists of arcs with the columns `from` and `to`, as users of bnlearn keep whitelists and
// blacklists, and optionally a column `type`.
#pragma once

#include <array>

#include "sepset/io/knowledge/knowledge_lines.hpp"

namespace sepset {

enum class ArcType : std::uint8_t { required, forbidden, adjacent, apart };

/// Pools any number of lists.
class ArcLists {
 public:
  explicit ArcLists(Names names) : names_(std::move(names)) {}

  /// `type` is that of all arcs of a plain list. Without it, the list must give their types.
  void read(const Text& text, std::optional<ArcType> type);

  /// Follows bnlearn: an arc that is both required and forbidden is required, a pair required in
  /// both directions is adjacent, and one forbidden in both is apart.
  void add_to(KnowledgeSpec& spec) const;

 private:
  Names names_;
  std::array<NodePairs, 4> arcs_;  // by type
};

}  // namespace sepset
