// A straight edge that passes behind another node seems to end there. Graphviz can route around
// nodes, but takes 20 seconds for 200 edges. Here such an edge tries a few dozen arcs and S-curves
// between the same two points, and takes the flattest of those that meet the fewest nodes.
//
// Cost: for each edge, a few hundred points against the nodes near it.
#pragma once

#include "sepset/io/render/placement.hpp"

namespace sepset {

/// Leaves a picture of more than 600 edges as it is, since no curve is clear there.
void bend_around_nodes(const Styling& styling, Placement& placement);

}  // namespace sepset
