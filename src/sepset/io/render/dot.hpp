// Graphviz's DOT language, for drawing. Nodes get generated identifiers, so that names appear only
// as escaped labels. The key to the marks is the graph's own label.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

std::string format_dot(const Diagram& diagram);

/// Node v is called `n<v>`. That is also its `id` in SVG, where an edge has `e<from>-<to>`.
std::string format_dot_without_key(const Diagram& diagram, const Styling& styling);

}  // namespace sepset
