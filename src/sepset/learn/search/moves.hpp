// Small random changes to a graph, for the walk. Meek's conjecture fails for chain graphs (Peña
// and Gómez-Olmedo 2016, Example 2), so
// single edges are not enough: some moves change several edges that meet. Each takes constant time.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/learn/search/member_editor.hpp"

namespace sepset {

class Moves {
 public:
  /// MAGs get no `--` edges: samples can hardly tell selection from other causes of dependence.
  explicit Moves(GraphClass family)
      : types_(edge_types(family == GraphClass::mag ? GraphClass::mvr : family)) {}

  const std::vector<Ends>& types() const { return types_; }

  /// A move at node v that keeps the adjacencies. It may be illegal, or empty.
  void retyping(const Graph& graph, Node v, Random& random, std::vector<Change>& move) const;

  /// Any move at v: it may also remove, add or slide an edge, or bring back one of `earlier`.
  void any(const Graph& graph, const Graph& earlier, Node v, Random& random,
           std::vector<Change>& move) const;

 private:
  void toggle_chord(const Graph& graph, Node v, Random& random, std::vector<Change>& move) const;
  void slide(const Graph& graph, Node v, Random& random, std::vector<Change>& move) const;
  Ends other_type(Ends current, Random& random) const;

  std::vector<Ends> types_;
};

/// A connected set of up to `size` nodes, grown at random from the centre.
std::vector<Node> random_patch(const Graph& graph, Node centre, std::size_t size, Random& random);

}  // namespace sepset
