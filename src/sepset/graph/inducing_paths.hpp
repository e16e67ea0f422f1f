// Maximality of ancestral graphs (Richardson and Spirtes 2002).
//
// No set separates two non-adjacent nodes a, b of an ancestral graph exactly when a path
// a <-> c1 <-> ... <-> ck <-> b has every inner node in an({a, b}). No node is an ancestor of its
// spouse, so ck is an ancestor of a and c1 one of b. Only spouses of a's ancestors are therefore
// tried as b, and the cost is near linear where ancestor sets are small.
#pragma once

#include <functional>

#include "sepset/graph/graph.hpp"

namespace sepset {

/// Calls visit(a, b), a < b, for each such pair until one returns true. Returns whether one did.
bool any_inducing_pair(const Graph& ancestral, const std::function<bool(Node, Node)>& visit);

/// The path that joins such a pair.
Path inducing_path(const Graph& ancestral, Node a, Node b);

/// The MAG with the same separations: each such pair gets a `<->` edge.
Graph maximal_completion(const Graph& ancestral);

}  // namespace sepset
