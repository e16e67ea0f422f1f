// Graphviz's DOT language, for Graphviz to lay out. Nodes get generated identifiers, so that names
// appear only as escaped labels.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

/// A whole file. Its key is in words, as the graph's own label.
std::string format_dot(const Diagram& diagram, const PictureOptions& options);

/// Only what needs a place: no key, and no lone nodes. Node v is called `n<v>`, a block
/// `cluster<i>`, and the edge of the i-th stroke has the id `<i>`.
std::string dot_to_lay_out(const Diagram& diagram, const Styling& styling);

/// The attribute that scales a picture to the width and height asked for, after a comma.
std::string size_attribute(const PictureOptions& options);

}  // namespace sepset
