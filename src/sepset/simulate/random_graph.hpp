// Random graphs of each class. Every graph of the class with the asked number of edges can occur,
// though not all are equally likely.
//
// The nodes are put in a hidden random order, which all arrows follow. Chain graphs cut it into
// blocks of up to about seven nodes, with `--` and `<->` inside blocks and `->` between them.
// Ancestral graphs give its first nodes the `--` edges.
//
// Cost: near linear in nodes and edges. `mag` adds that of `maximal_completion`.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/graph/classes.hpp"

namespace sepset {

/// A graph on Names::numbered(nodes) with round(nodes * degree / 2) edges. A `mag` is the
/// completion of such an ancestral graph, and may have more. Throws if the nodes cannot hold so
/// many edges.
Graph random_graph(GraphClass family, Node nodes, double degree, Random& random);

}  // namespace sepset
