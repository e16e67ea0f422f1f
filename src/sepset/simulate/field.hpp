// A random Markov field of categories over `--` edges, written exactly as a Bayesian network by
// eliminating one node after another, the one with the fewest neighbours first (Dechter 1999).
//
// Level 0 is the likeliest at every node, so that a shift of the levels shows. An edge's factor is
// the one that, in a tree, makes a node copy its neighbour with some chance and keeps both margins.
// In a clique of k nodes it is raised to the power 2/k, the share of spanning trees that hold the
// edge (Wainwright, Jaakkola and Willsky 2005), which keeps the margins roughly.
//
// Cost: the size of the tables, which is exponential in the most neighbours that an eliminated node
// has, times the factors that meet there.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/graph/graph.hpp"

namespace sepset {

class CategoricalField {
 public:
  /// Takes the nodes that have `--` edges. Throws if one table would pass the limit of a network.
  CategoricalField(const Graph& graph, std::size_t levels);

  /// The nodes that v is drawn given.
  const NodeSet& parents(Node v) const { return parents_[v]; }

  /// By node, laid out as those of a `Network`, and empty outside the field.
  std::vector<std::vector<double>> random_tables(Random& random) const;

 private:
  Graph lines_;
  std::size_t levels_;
  std::vector<Node> order_;  // of elimination
  std::vector<NodeSet> parents_;
};

}  // namespace sepset
