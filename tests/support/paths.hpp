// Separation straight from its definition, path by path. For graphs of up to about eight nodes.
#pragma once

#include "sepset/graph/separation.hpp"

namespace sepset {

/// Whether the edges are the graph's, and each starts where the one before ends.
bool is_walk(const Graph& graph, const Path& walk);

/// Whether this is a walk that repeats no node and is open given the set.
bool is_open_path(const Graph& graph, const Path& path, Nodes given);

/// Every statement about two nodes x < y and a set of the others, in a fixed order.
std::vector<Statement> every_statement(Node nodes);

/// Whether each of `every_statement` holds. Equivalent graphs, and no others, have equal keys.
using SeparationKey = std::vector<bool>;
SeparationKey separation_key(const Graph& graph);

}  // namespace sepset
