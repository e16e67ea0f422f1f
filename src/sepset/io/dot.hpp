// Graphviz's DOT language, for drawing. Nodes get generated identifiers, so that names appear only
// as escaped labels. The key to the marks is the graph's own label.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

std::string format_dot(const Diagram& diagram);

}  // namespace sepset
