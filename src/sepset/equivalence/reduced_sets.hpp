// The reduced parametrizing sets of a MAG: Algorithm 1 of Hu and Evans (2020), "Faster algorithms
// for Markov equivalence". They are the parametrizing sets of at most three nodes that hold one or
// two adjacent pairs, and two MAGs are equivalent exactly when these agree.
//
// Cost: O(n m^2) at worst. A `<->` edge costs only searches among the ancestors of its ends and of
// their spouses, so sparse graphs with small ancestor sets take linear time.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// A hub has quadratically many. Both functions throw past this number.
inline constexpr std::size_t kMostReducedSets = 20'000'000;

/// In lexicographic order. The graph must be a MAG, and may have `--` edges.
std::vector<NodeSet> reduced_sets(const Graph& mag);

/// A reduced set of only one of two MAGs on the same nodes, and a pair if there is one.
std::optional<NodeSet> differing_reduced_set(const Graph& g, const Graph& h);

}  // namespace sepset
