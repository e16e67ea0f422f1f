// The graph text of Tetrad and causal-learn: `Graph Nodes:`, then `Graph Edges:`.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// The type of an edge as graph text spells it, or as Tetrad does: `-->`, `o-o` and so on.
std::optional<Ends> parse_any_symbol(std::string_view text);

bool is_tetrad_graph(std::string_view text);

/// `(L)` is a latent node and `[S]` a selected one. The kind is that of `with_evident_kind`. Text
/// before the nodes, remarks after an edge, pairs without an edge (`A ... B`) and the sections
/// after the edges are skipped. Throws, naming the line, at the first fault.
Diagram parse_tetrad_graph(std::string_view text);

/// Throws at a name that Tetrad would split, and if the graph needs its header.
std::string format_tetrad_graph(const Diagram& diagram);

}  // namespace sepset
