// Pictures. One is made in three steps: styling.hpp chooses the looks, placement.hpp has Graphviz
// lay the graph out, and here bands and the key are added for Graphviz to draw (canvas.hpp).
#pragma once

#include "sepset/io/render/graphviz.hpp"
#include "sepset/io/render/styling.hpp"
#include "sepset/run/context.hpp"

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

/// The bytes of a picture. `type` is one of those formats, or another of Graphviz's, such as "json"
/// for the strokes. Warns if the size that is asked for makes the names too small to read.
std::string draw(const Diagram& diagram, const std::string& type,
                 const PictureOptions& options = {}, const Context& context = {});

/// Two `<svg>` elements, for a page. A node has the `id` `n<v>`, and an edge `e<from>-<to>`.
struct PictureParts {
  std::string graph;
  std::string key;
};

PictureParts draw_parts(const Diagram& diagram, const Styling& styling);

/// The diagram with each node's place in its picture as the attribute `pos`. What the options say
/// of other nodes, and of edges, is passed over.
Diagram laid_out(Diagram diagram, const PictureOptions& options = {});

/// The diagram with the positions of a result of `laid_out`, by name. Other nodes have none.
Diagram with_layout(Diagram diagram, const Diagram& layout);

}  // namespace sepset
