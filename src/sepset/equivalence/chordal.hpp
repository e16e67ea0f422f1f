// Orienting undirected edges without new colliders, and finding the cycles that prevent it.
//
// Both rest on the elimination of Dor and Tarsi (1992): a node with no child, whose undirected
// neighbours are adjacent to all its other adjacent nodes, can come last in the order.
// Cost: O(m * d^2) for largest degree d; one factor d less on a CPDAG, and linear on trees.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// Each node's turn in a search along the `--` edges that always takes a node with the most visited
/// neighbours (Tarjan and Yannakakis 1984). If those edges are chordal, the earlier neighbours of
/// each node are a clique. In a CPDAG, each node also comes after its parents. Linear time.
std::vector<Node> cardinality_turns(const Graph& graph);

/// The nodes adjacent to v that have earlier turns, sorted. They are kept in `room`.
Nodes earlier_adjacents(const Graph& graph, Node v, Nodes turns, std::vector<Node>& room);

/// The graph with each `--` made an arrow to the node with the later place.
Graph direct_lines(const Graph& graph, Nodes places);

/// A graph with every `--` made an arrow, with no directed cycle and no new unshielded collider,
/// if there is one. Other edges are kept.
std::optional<Graph> extend_lines(const Graph& graph);

/// The edges a, b of the undirected graph `lines` whose ends are also joined by a path in it that
/// avoids every node adjacent to both in `skeleton`: those on chordless cycles of four or more.
std::vector<Pair> edges_on_holes(const Graph& lines, const Graph& skeleton);

}  // namespace sepset
