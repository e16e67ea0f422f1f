// The adjacency search of PC-stable (Colombo and Maathuis 2014). Level l tries the sets of l nodes
// adjacent to either end of an edge, with the adjacencies frozen until the level ends. So its
// edges can be tested in parallel, and the order of the variables does not matter.
//
// Cost: O(n²) marginal tests, then up to d * C(d - 1, l) at a node of degree d.
#pragma once

#include "sepset/learn/search/problem.hpp"

namespace sepset {

class StableAdjacencies {
 public:
  /// Runs level 0.
  explicit StableAdjacencies(const Problem& problem);

  /// Runs the other levels, unless the run is stopped.
  void run();

  /// If the run was stopped, dense nodes keep only their strongest edges, so that the rest of the
  /// search can finish at once.
  Adjacencies result() &&;

 private:
  struct Removal {
    Node y;
    NodeSet given;
  };

  std::vector<Removal> try_sets(Node x, std::size_t level, bool towards_higher) const;

  const Problem& problem_;
  Adjacencies found_;
  std::vector<std::vector<Node>> by_strength_;  // each node's frozen adjacents, strongest first
  Graph frozen_;
};

}  // namespace sepset
