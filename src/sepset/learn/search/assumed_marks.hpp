// Showing a class together with what knowledge adds to it.
//
// The knowledge becomes blocks, or for a PAG marks, and the orientation rules spread them. That is
// complete for DAGs (Meek 1995; paths through nodes in no tier are found by trying each direction)
// and sound for the other classes. An edge that differs from the essential graph gets the
// attribute `assumed`, and `learned` with its type there, so that the class can be read back.
//
// Cost: one orientation, and for chain graphs a short walk.
#pragma once

#include "sepset/equivalence/orientation.hpp"
#include "sepset/graph/diagram.hpp"
#include "sepset/learn/search/problem.hpp"

namespace sepset {

/// The ends (a, b) at which the knowledge rules out b -> a.
std::vector<std::pair<Node, Node>> assumed_blocks(const Knowledge& knowledge,
                                                  const Graph& skeleton);

/// The blocks of a chain graph, with those that the order of time adds.
Blocks blocks_over_time(const Graph& member, GraphClass family, const TimeSlices& time);

/// The member must obey the knowledge. Without knowledge this is its essential graph or PAG. What
/// the order of time adds does not count as assumed.
Diagram show_class(const Problem& problem, const Graph& member);

/// Knowledge also steers a search to another class. Each further edge with a mark that `unaided`,
/// the result without the knowledge, lacks gets the attribute `assumed`, and `unaided` with its
/// type there or "none".
void label_steered_marks(const Graph& unaided, GraphClass family, Diagram& diagram);

/// `settled` is the class with only the marks of experiments. Each assumed edge that it has too
/// gets the attribute `experiment` in place of `assumed`.
void label_settled_marks(const Graph& settled, Diagram& diagram);

}  // namespace sepset
