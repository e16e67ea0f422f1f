// Where the nodes of a picture should go, as far as that is settled before Graphviz runs.
//
// A node's attribute `pos` is "x,y", with y growing downwards as in dagitty. Its unit is the point
// if the diagram has the flag `points`, and arbitrary otherwise.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

/// In points, with y growing upwards as in Graphviz.
struct Point {
  double x = 0;
  double y = 0;
};

/// None if positions are stored. Layers suit a small graph whose arrows or tiers give it an order.
/// For others they are slow and very wide, so those get springs. The strokes must be set.
std::optional<Layout> suitable_layout(const Diagram& diagram, const Styling& styling);

/// The nodes that a picture shows: of a time series, each variable once.
NodeSet drawn_nodes(const Styling& styling);

/// Those without edges that are packed beside the others, as nothing else gives them a place.
NodeSet lone_nodes(const Styling& styling);

/// By group, and then by label, with Q2 before Q10.
void sort_for_readers(const Styling& styling, std::vector<Node>& nodes);

/// The places in a circle, or the stored ones, which are scaled until the nodes have room unless
/// they are in points. Throws if a `pos` is not two numbers.
std::map<Node, Point> fixed_positions(const Diagram& diagram, const Styling& styling);

/// An order in which the arrows point forwards, as far as they have no cycle.
std::vector<Node> arrow_ranks(const Diagram& diagram);

/// The nodes of each layer, if there are bands. Each tier has layers of its own, in which no edge
/// joins two nodes. The nodes in no tier come last.
std::vector<NodeSet> tier_layers(const Diagram& diagram, const Styling& styling);

/// The graph attributes that choose and set up one of Graphviz's engines.
std::string_view engine_settings(const Diagram& diagram, const Styling& styling);

}  // namespace sepset
