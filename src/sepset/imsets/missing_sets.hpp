// The sets that are not parametrizing, and the independences that can be read from them (Hu and
// Evans 2020). A set is missing exactly when two of its nodes are separated by a set that holds
// the rest of it.
//
// Cost: O(n^2 2^n) time and O(2^n) memory. The graph must be an ADMG or ancestral.
#pragma once

#include "sepset/graph/separation.hpp"

namespace sepset {

inline constexpr Node kMostMissingSetNodes = 20;

/// A set of nodes of a small graph, with bit v for node v. Tables over all sets are indexed by it.
using NodeBits = std::uint32_t;

NodeBits to_bits(Nodes nodes);
NodeSet from_bits(NodeBits bits);

/// For each set, 1 if it is empty or parametrizing, and otherwise 0. Throws past the limit.
std::vector<int> characteristic_imset(const Graph& graph);

/// Each a, b given C for which {a, b} + C is a maximal missing set, and {a, b} with any part of C
/// is missing. They all hold, but need not imply the graph's other independences. Sorted. Throws
/// past the limit.
std::vector<Statement> independences_from_sets(const Graph& graph);

/// Calls fold(table[set], table[set + v]) for each node v and each set without it. With a suitable
/// `fold` that sums over subsets or supersets, or inverts such a sum.
template <class Value, class Fold>
void fold_subsets(std::vector<Value>& table, Fold&& fold) {
  for (std::size_t bit = 1; bit < table.size(); bit *= 2) {
    for (std::size_t set = bit; set < table.size(); set = (set + 1) | bit) {
      fold(table[set ^ bit], table[set]);
    }
  }
}

}  // namespace sepset
