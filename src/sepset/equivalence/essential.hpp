// Essential graphs of chain graphs, and the comparison of their triplexes.
//
// Two MAMP chain graphs have the same separations exactly when they have the same adjacencies and
// triplexes (Peña 2014). The essential graph has those adjacencies, and a head wherever some
// member has a head and none has a tail.
#pragma once

#include "sepset/equivalence/orientation.hpp"

namespace sepset {

/// The essential graph of a member of a chain class, or the PAG of a MAG.
Graph essential_of(const Graph& member, GraphClass family);

/// The PAG that a chain graph's separations give. It is that of each MAG that has them, if any
/// does.
Graph pag_of_chain_graph(const Graph& graph, GraphClass family);

/// A pair that is adjacent in only one of two graphs on the same nodes. O(n + m).
std::optional<Pair> differing_adjacency(const Graph& g, const Graph& h);

/// The ends of a triplex of only one of two graphs with the same adjacencies. Linear in the edges
/// and triangles, so a hub costs no more than its degree.
std::optional<Pair> differing_triplex(const Graph& g, const Graph& h);

/// One member of a chain class with these adjacencies and triplexes, if `oriented`, the result of
/// `orient` for that class, has one. Polynomial time.
std::optional<Graph> member_of(const Graph& oriented, const TriplexVerdict& is_triplex,
                               GraphClass family);

/// One graph of a chain class with the adjacencies and triplexes of `graph`, if there is one.
std::optional<Graph> triplex_equivalent(const Graph& graph, GraphClass family);

/// Why a graph is not the essential graph of any graph of a chain class, if it is not.
std::optional<std::string> why_not_essential(const Graph& graph, GraphClass family);

/// Whether a graph under the header of a chain class stands for an equivalence class: it does
/// unless it is a graph of the class that differs from its own essential graph. One outside the
/// class is an `mvr` essential graph, or comes from a search that met contradictory tests.
bool reads_as_essential(const Graph& graph, GraphClass family);

}  // namespace sepset
