// The graph text of Tetrad and causal-learn: `Graph Nodes:`, then `Graph Edges:`.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

bool is_tetrad_graph(std::string_view text);

/// `(L)` is a latent node and `[S]` a selected one. The format does not say how to read `---`, so
/// the result has no kind, unless circles show it to be a PAG. Remarks after an edge, and the
/// sections after the edges, are skipped. Throws, naming the line, at the first fault.
Diagram parse_tetrad_graph(std::string_view text);

/// Throws at a name that Tetrad would split, and if the graph needs its header.
std::string format_tetrad_graph(const Diagram& diagram);

}  // namespace sepset
