// Judging a graph on data with lags. The graph says how the present arises from the past
// (graph/time_slices.hpp). The past's own nodes depend on each other through times that the graph
// does not reach, so neither their edges nor the lack of them is a claim.
//
// Cost: linear in the graph, or quadratic in the past to join it.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/equivalence/model.hpp"

namespace sepset {

/// The graph's nodes that are earlier values, or that never change. None without lags.
NodeSet past_nodes(const Dataset& data, const Graph& graph);

/// Without the edges within the past. Throws unless its other edges are arrows into the present.
Model with_past_apart(Model model, Nodes past);

/// The same with an arrow between any two nodes of the past, so that it fits any data.
Model with_past_joined(Model model, Nodes past);

}  // namespace sepset
