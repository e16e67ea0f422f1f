// The pairwise Markov property: one separation for each pair of non-adjacent nodes. Together they
// imply all separations of the graph, in any graph of any of the classes.
//
//   MAG                                      a ⊥ b | ant({a, b}) \ {a, b}
//   chain graph, a and b joined by lines     a ⊥ b | ne(a) ∪ pa({a} ∪ ne(a))
//   chain graph, otherwise                   a ⊥ b | pa(a), where b is no descendant of a
//
// The first is from Richardson and Spirtes (2002), the others from Peña (2014).
#pragma once

#include <functional>

#include "sepset/graph/classes.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {

class PairwiseStatements {
 public:
  /// The class is `mag` or a chain class. The graph must outlive this. O(n + m). The nodes of
  /// `past` have only children, and may depend on each other in any way. The statements of the
  /// other pairs hold all the same.
  PairwiseStatements(const Graph& graph, GraphClass family, Nodes past = {});

  /// For a non-adjacent pair; its x is the node whose surroundings are given. It costs about as
  /// much as the set is large.
  Statement of(Node a, Node b);

  /// Its set, without the nodes that no open path reaches. O(n + m).
  NodeSet short_separator(Node a, Node b);

  /// Visits the statement of each non-adjacent pair until one visit returns true, and returns
  /// whether one did. Statements with the same x and the same set come together where they can.
  bool any(const std::function<bool(const Statement&)>& visit);

 private:
  bool is_subject(Node a, Node b) const;

  const Graph& graph_;
  bool is_chain_;
  NodeSet past_;
  std::vector<Node> rank_;            // of each node's chain component
  std::vector<Node> line_component_;  // of `--` edges
  Reach reach_;
};

/// Whether the statement holds however the nodes of `past`, which have only children, depend on
/// each other. O(n + m).
bool holds_given_past(const Graph& graph, const Statement& statement, Nodes past);

/// Visits every separation of two nodes x < y by a set. Throws at once past the limit on nodes.
inline constexpr Node kMostElementaryNodes = 20;
void for_each_elementary(const Graph& graph, const std::function<void(const Statement&)>& visit);

}  // namespace sepset
