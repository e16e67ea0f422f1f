// Counts the ways to type the edges of a forest so that it stays in one equivalence class.
//
// Without cycles, every condition concerns the edges at one node. So the count of each subtree, by
// the type of the edge above it, follows from those of its children. The edges at a node are taken
// one by one, and all that matters of the earlier ones is which types occur.
//
// Cost: a linear number of operations on the counts.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <functional>

#include "sepset/graph/classes.hpp"
#include "sepset/run/work_meter.hpp"

namespace sepset {

using MemberCount = boost::multiprecision::cpp_int;

/// Nothing if the member's adjacencies have a cycle. `allows` says which types an edge may take.
std::optional<MemberCount> count_on_forest(const Graph& member, GraphClass family,
                                           const std::function<bool(const Edge&)>& allows,
                                           WorkMeter& meter);

}  // namespace sepset
