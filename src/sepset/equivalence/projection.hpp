// What remains of a graph when some nodes are hidden and others are conditioned on.
//
// The result can have quadratically many edges. Both functions throw past the limit of any graph.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// The latent projection of an ADMG (Verma and Pearl 1990): `a -> b` for a directed path with
/// hidden inner nodes, and `a <-> b` for a path with heads at both ends, hidden inner nodes and no
/// collider. One search through the hidden nodes for each observed one.
Graph latent_projection(const Graph& admg, Nodes hidden);

/// The MAG over the nodes that are neither hidden nor selected (Richardson and Spirtes 2002). It
/// joins a and b if no observed set, together with the selected nodes, separates them. The end at a
/// is a head unless a is an ancestor of b or of a selected node.
///
/// This is Algorithm 2 of Hu and Evans (2020), extended to selection. It takes an ADMG or an
/// ancestral graph, and O(n²m) time at worst, in searches for 64 pairs at a time, but near linear
/// time where ancestor sets are small.
Graph to_mag(const Graph& graph, Nodes hidden = {}, Nodes selected = {});

}  // namespace sepset
