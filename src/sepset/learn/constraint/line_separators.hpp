// The separators that PC's search misses in AMP and MAMP chain graphs.
//
// Two nodes a, b of one component of `--` edges may need, besides nodes adjacent to a, the parents
// of a's undirected neighbours. Table 1 of Peña and Gómez-Olmedo therefore tries all sets within
// two steps of a. Fewer are enough. Such a parent p forms a triplex with a at the neighbour n, and
// matters only if n is in the set and starts an undirected path to b. A shortest such path has no
// triplex, so only neighbours from which a walk without triplexes reaches b bring their p along.
//
// Cost: exponential in the number of those nodes, for each edge that has any.
#pragma once

#include "sepset/learn/search/problem.hpp"

namespace sepset {

/// Continues a finished PC search. The adjacencies are frozen for each size of set.
void remove_by_line_separators(const Problem& problem, Adjacencies& found);

/// Nodes two steps from a, under the adjacent node that a set must have for them to enter it.
using SecondSteps = std::map<Node, NodeSet>;

/// Calls visit(set) for each set of `size` nodes, of which `second` are such nodes and the others
/// are in `adjacent`, until one returns true. Returns whether one did.
bool any_two_step_set(Nodes adjacent, const SecondSteps& steps, std::size_t size,
                      std::size_t second, const std::function<bool(Nodes)>& visit);

}  // namespace sepset
