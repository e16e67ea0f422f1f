// Minimal separators, with nodes that must or must not be in them.
//
// Adding ancestors of x, y and the given nodes never opens a path. In ADMGs and ancestral graphs,
// all allowed anteriors therefore separate if any allowed set does (van der Zander, Liśkiewicz and
// Textor 2019). Where a triplex has a line that is wrong: in `C -> D -- F` the empty set separates
// C from F, and {D} does not. Such anteriors, which are no ancestors, are searched exhaustively.
//
// Cost: a few searches. Where a line meets a head, one for each node of the set, times 2^k for k of
// those doubtful nodes.
#pragma once

#include "sepset/equivalence/model.hpp"
#include "sepset/graph/separation.hpp"

namespace sepset {

/// The limit on an exhaustive search: its sets, times the nodes of the graph.
inline constexpr double kMostSeparatorWork = 1e8;

/// A separator that has all of `include` and none of `exclude`, and of which no proper subset is
/// such a separator; or nullopt if there is none. Throws if the search would pass its limit.
std::optional<NodeSet> minimal_separator(const Model& model, Node x, Node y,
                                         const NodeSet& include = {}, const NodeSet& exclude = {});

/// Drops the given nodes that no open path from x reaches, and then those that none from y does,
/// unless they are to be kept. The statement still holds. O(n + m).
Statement trimmed(const Graph& graph, Statement statement, Nodes keep = {});

}  // namespace sepset
