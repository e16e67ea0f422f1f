// An objective for a walk that keeps the adjacencies, and changes only the types of the edges.
#pragma once

#include "sepset/learn/search/moves.hpp"
#include "sepset/learn/search/walk.hpp"

namespace sepset {

/// Its cost is never negative, and is 0 at a node where nothing is wrong.
class Flaws : public Objective {
 public:
  explicit Flaws(GraphClass family) : moves_(family) {}

  void propose(const Graph& graph, Node v, Random& random, std::vector<Change>& move) const final {
    moves_.retyping(graph, v, random, move);
  }

  bool is_settled(const Graph& graph, Node v, const Trial& /*trial*/) const final {
    return cost(graph, Nodes(&v, 1)) == 0;
  }

 private:
  Moves moves_;
};

}  // namespace sepset
