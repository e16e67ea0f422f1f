// Random models of categories for a graph of any class, as Bayesian networks with hidden nodes.
//
// Each node with `--` edges has a hidden error, and the errors form a Markov field over those edges
// (field.hpp). Each `<->` edge is a hidden coin. A node with two undirected neighbours that are not
// adjacent is its error plus a shift from each parent, modulo the number of levels. So it and its
// parents determine the error, as the separations ask (Peña 2014, error AMP chain graphs). C3 gives
// it no spouse. Any other node is a multinomial logit of its parents, its coins and its error, or
// just the error if it has nothing else.
//
// Cost: the size of the tables, which is exponential in a node's parents and spouses, and in the
// width of the field.
#pragma once

#include "sepset/simulate/network.hpp"

namespace sepset {

/// A network whose first nodes are the graph's. With the others hidden, they are independent
/// exactly where the graph separates them. A DAG gets `random_network`. The graph must belong to
/// one of the classes. Throws, before it fills any table, past the limits of a network, or if a
/// node of two levels needs shifts from several parents.
Network random_categorical_model(const Graph& graph, std::size_t levels, Random& random);

}  // namespace sepset
