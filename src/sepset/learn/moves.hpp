// Small random changes to a graph, for the walk. Meek's conjecture fails for chain graphs, so
// single edges are not enough: some moves change several edges that meet.
#pragma once

#include "sepset/learn/member_editor.hpp"
#include "sepset/run/random.hpp"

namespace sepset {

class Moves {
 public:
  explicit Moves(GraphClass family) : types_(edge_types(family)) {}

  /// A move at node v that keeps the adjacencies. It may be illegal, or empty.
  void retyping(const Graph& graph, Node v, Random& random, std::vector<Change>& move) const;

 private:
  Ends other_type(Ends current, Random& random) const;

  std::vector<Ends> types_;
};

}  // namespace sepset
