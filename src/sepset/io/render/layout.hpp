// Where the nodes of a picture go. A node's attribute `pos` is "x,y", with y growing downwards as
// in dagitty. Its unit is the point if the diagram has the flag `points`, and arbitrary otherwise.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

struct Point {
  double x;
  double y;
};

/// The stored positions in points. Those of arbitrary unit are scaled until the nodes have room.
/// Throws if a `pos` is not two numbers.
std::map<Node, Point> stored_positions(const Diagram& diagram);

/// Whether the picture is laid out in layers, with arrows pointing down. That is slow and very wide
/// for a large graph, which is laid out by springs instead.
bool is_layered(const Diagram& diagram);

/// The graph attributes that choose and set up one of Graphviz's engines.
std::string_view engine_settings(const Diagram& diagram);

}  // namespace sepset
