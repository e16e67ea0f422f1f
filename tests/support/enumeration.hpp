// Graphs and equivalence classes by exhaustive search, with no use of the orientation rules.
#pragma once

#include <functional>
#include <map>

#include "sepset/graph/classes.hpp"
#include "support/paths.hpp"

namespace sepset {

/// Visits each graph of the class on Names::numbered(nodes). Five nodes take seconds.
void for_each_graph(GraphClass family, Node nodes, const std::function<void(const Graph&)>& visit);

/// The same graphs, grouped by their separations.
std::map<SeparationKey, std::vector<Graph>> equivalence_classes(GraphClass family, Node nodes);

/// The graphs of a class that have the adjacencies and triplexes of `graph`.
std::vector<Graph> enumerated_members(const Graph& graph, GraphClass family);

/// The essential graph by its definition: a head where some member has one and none has a tail.
Graph essential_of_members(const std::vector<Graph>& members);

/// The same from one graph of a chain class, by searching for a member with each type of each
/// edge. For up to about 14 sparse nodes.
Graph enumerated_essential(const Graph& graph, GraphClass family);

}  // namespace sepset
