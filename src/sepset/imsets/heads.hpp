// Heads, tails and parametrizing sets (Richardson 2009; Hu and Evans 2020).
//
// A head H has no node that is an ancestor of another, and lies in one district D of an(H). Its
// tail is (D + pa(D)) - H. The parametrizing sets are the heads, each with any part of its tail,
// and the cliques of `--` edges.
//
// Heads are grown from their lowest node. If a larger head holds the nodes chosen so far, one of
// its other nodes descends from a spouse of their district, so only such nodes are tried.
// Cost: a few searches among the relatives of each set tried. With a size limit k there are at
// most n^k of these, and about n on a sparse graph. Memory does not grow with the answer.
//
// The graph must be an ADMG or ancestral.
#pragma once

#include <functional>
#include <limits>

#include "sepset/graph/graph.hpp"

namespace sepset {

inline constexpr std::size_t kAnySize = std::numeric_limits<std::size_t>::max();

/// Visits each head of at most `max_size` nodes once, with its tail. A node with a `--` edge is a
/// head by itself.
void for_each_head(const Graph& graph, std::size_t max_size,
                   const std::function<void(const NodeSet& head, const NodeSet& tail)>& visit);

/// Visits each parametrizing set of at most `max_size` nodes once.
void for_each_parametrizing_set(const Graph& graph, std::size_t max_size,
                                const std::function<void(const NodeSet&)>& visit);

}  // namespace sepset
