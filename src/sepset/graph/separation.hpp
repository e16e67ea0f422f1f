// Separation in every class: d-separation in DAGs and CPDAGs, m-separation in ADMGs and ancestral
// graphs, and the separation of MAMP chain graphs (Peña 2014).
//
// A path is open given Z if its triplex nodes are in an(Z), and every other inner node is outside
// Z, unless both its ends are lines and it has a spouse, or a parent outside Z. Such a path exists
// exactly when some walk has its triplex nodes in Z and its other inner nodes outside Z. That is
// one rule for the search of reachability.hpp, in O(n + m). Each thread keeps the memory of its
// searches, so a query costs only what it visits.
//
// The graph must belong to one of the classes, and the three sets must be disjoint.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// The statement that x and y are separated, or independent, given a set.
struct Statement {
  Node x;
  Node y;
  NodeSet given;

  auto operator<=>(const Statement&) const = default;
};

bool separated(const Graph& graph, Nodes x, Nodes y, Nodes given);

inline bool separated(const Graph& graph, Node x, Node y, Nodes given) {
  return separated(graph, Nodes(&x, 1), Nodes(&y, 1), given);
}

inline bool holds(const Graph& graph, const Statement& statement) {
  return separated(graph, statement.x, statement.y, statement.given);
}

/// An open path from x to y, or an empty one if they are separated.
Path open_path(const Graph& graph, Nodes x, Nodes y, Nodes given);

/// For each node outside `given`, whether an open path joins it to x.
std::vector<bool> connected_to(const Graph& graph, Node x, Nodes given);

/// Throws if a node is in two of the three sets, or if x or y is empty.
void require_disjoint(const Names& names, Nodes x, Nodes y, Nodes given);

}  // namespace sepset
