// Lists of arcs with the columns `from` and `to`, as users of bnlearn keep whitelists and
// blacklists, and optionally a column `type` and columns of remarks. A drawn graph is such a list
// too.
#pragma once

#include <array>

#include "sepset/graph/diagram.hpp"
#include "sepset/io/knowledge/knowledge_lines.hpp"

namespace sepset {

enum class ArcType : std::uint8_t { required, forbidden, adjacent, apart };

/// Whether the text has the header of a list, or starts with a row that names two variables.
bool is_arc_list(const Text& text, const Names& names);

/// Pools any number of lists.
class ArcLists {
 public:
  explicit ArcLists(Names names) : names_(std::move(names)) {}

  /// `type` is that of all arcs of a plain list. Without it, the list must give their types.
  void read(const Text& text, std::optional<ArcType> type);

  /// Adds a graph's arrows. An edge of unknown direction is an arc each way. Edges at a latent node
  /// that is no variable are left out. Throws at any other edge, and at unknown names.
  void add_graph(const Diagram& diagram, ArcType type);

  /// Follows bnlearn: an arc that is both required and forbidden is required, a pair required in
  /// both directions is adjacent, and one forbidden in both is apart.
  void add_to(KnowledgeSpec& spec) const;

 private:
  Names names_;
  std::array<NodePairs, 4> arcs_;  // by type
};

}  // namespace sepset
