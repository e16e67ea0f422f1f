// The weights that a graph gives its edges in the attribute `beta`, as dagitty writes them.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// By canonical edge.
using EdgeWeights = std::map<Edge, double>;

/// Throws, naming the edge, at a weight that is no finite number.
EdgeWeights edge_weights(const Diagram& diagram);

}  // namespace sepset
