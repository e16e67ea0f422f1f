// Pictures, drawn by Graphviz's program `dot`, which is found on the PATH and run without a shell.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// The limit on a picture's nodes, and on its edges. Layout time grows much faster than they do.
inline constexpr std::size_t kMostDrawn = 2000;

/// The bytes of a picture. `type` is one of Graphviz's, such as "svg", "png" or "pdf".
std::string draw(const Diagram& diagram, const std::string& type);

/// Throws, saying how to install it, unless `dot` runs.
void require_graphviz();

}  // namespace sepset
