// The sign and size of each edge of a learned graph: the association of its two ends, given the
// variables that the graph says must be held fixed (stats/common/partial_association.hpp).
//
//   A -> B    B's other parents
//   A <-> B   the parents of both
//   A -- B    the parents and the other neighbours of both
//
// A circle counts as a tail. In an undirected network it is given all other variables or, where the
// rows are too few for that or the variables are categories, the neighbours of both.
//
// Cost: one small inverse, or table, for each edge.
#pragma once

#include <map>

#include "sepset/stats/models/statistical_model.hpp"

namespace sepset {

/// Without the edges whose size the model cannot give.
using EdgeSizes = std::map<Pair, PartialAssociation>;

EdgeSizes edge_sizes(const Dataset& data, const StatisticalModel& model, const Graph& graph,
                     bool is_network, const Context& context);

}  // namespace sepset
