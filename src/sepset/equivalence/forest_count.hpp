// Counts the ways to type the edges of a forest so that it stays in one equivalence class.
//
// Without cycles, every condition concerns the edges at one node. So the count of each subtree, by
// the type of the edge above it, follows from those of its children. The edges at a node are taken
// one by one, and all that matters of the earlier ones is which types occur.
//
// Cost: a linear number of operations on the counts.
#pragma once

#include "sepset/equivalence/possible_types.hpp"
#include "sepset/equivalence/subtotal.hpp"

namespace sepset {

/// Nothing if the adjacencies have a cycle. The cases name only the open edges.
std::optional<Subtotal> count_on_forest(const PossibleTypes& types, Cases& cases);

}  // namespace sepset
