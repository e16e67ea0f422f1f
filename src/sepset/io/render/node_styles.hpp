// The label, group, tier and flags of each node as its look.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

/// Throws if the labels or groups of the options are malformed, or name no node.
void check_node_options(const Names& names, const PictureOptions& options);

/// The options less all that they say of other nodes than these.
PictureOptions for_nodes(const Names& names, PictureOptions options);

/// Fills `nodes` and `has_bands`, once `layout` is set. Outside layers, the tiers are shown as
/// groups, unless there are others.
void style_nodes(const Diagram& diagram, const PictureOptions& options, Styling& styling);

}  // namespace sepset
