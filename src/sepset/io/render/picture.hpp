// Pictures, drawn by Graphviz's program `dot`, which is found on the PATH and run without a shell.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

/// The limit on a picture's nodes, and on its edges. Layout time grows much faster than they do.
inline constexpr std::size_t kMostDrawn = 2000;

inline bool is_drawable(const Graph& graph) {
  return std::max<std::size_t>(graph.size(), graph.edge_count()) <= kMostDrawn;
}

/// The formats that are drawings. Each name is also its extension.
inline constexpr std::array<std::string_view, 4> kPictureFormats = {"svg", "png", "pdf", "dot"};

inline bool is_picture(std::string_view format) {
  return std::ranges::count(kPictureFormats, format) > 0;
}

/// The bytes of a picture. `type` is one of Graphviz's, such as "svg", "png" or "pdf".
std::string draw(const Diagram& diagram, const std::string& type);

/// The `<svg>` element, for a page that shows the key itself.
std::string draw_without_key(const Diagram& diagram, const Styling& styling);

/// The diagram with each node's place in its picture as the attribute `pos`.
Diagram laid_out(Diagram diagram);

/// The diagram with the positions of a result of `laid_out`, by name. Other nodes have none.
Diagram with_layout(Diagram diagram, const Diagram& layout);

/// Throws, saying how to install it, unless `dot` runs.
void require_graphviz();

}  // namespace sepset
