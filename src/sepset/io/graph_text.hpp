// Graph text: the statement syntax of dagitty, with the headers `mamp`, `amp` and `mvr` added.
// docs/formats.md has the grammar. Reading is one pass, and recurses only into groups.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// Text without a header has no kind. Throws, naming the line and column, at the first fault.
Diagram parse_graph_text(std::string_view text);

/// One statement a line, sorted. A node has its own line if it has attributes or no edge.
std::string format_graph_text(const Diagram& diagram);

}  // namespace sepset
