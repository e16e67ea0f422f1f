// The syntax that dagitty had before `dag { ... }`:
//
//   X E @0,0     a node, its status, and optionally its position
//   Y O @1,1
//                an empty line
//   X Y          a node and its children; or, for all nodes, a matrix of 0 and 1
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// Whether the text opens with such a list of nodes, which graph text never does.
bool is_old_dagitty(std::string_view text);

/// The result is a `dag`. Throws, naming the line, at the first fault.
Diagram parse_old_dagitty(std::string_view text);

}  // namespace sepset
