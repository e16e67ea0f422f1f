// A member of a graph class that a local search edits. Changes can be undone, and their legality is
// checked only around the changed edges, so a step costs no more than the nodes that they reach.
#pragma once

#include "sepset/graph/classes.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {

/// The new edge between two nodes, seen from a; nullopt for none.
struct Change {
  Node a;
  Node b;
  std::optional<Ends> ends;
};

class MemberEditor {
 public:
  MemberEditor(Graph member, GraphClass family);

  const Graph& graph() const { return graph_; }

  /// Applies the changes if the graph stays in its class, and returns whether it does.
  bool apply(std::span<const Change> changes);

  /// A point in the history that can be returned to.
  std::size_t now() const { return history_.size(); }
  void undo_to(std::size_t point);
  /// The net changes since then.
  std::vector<Change> changes_since(std::size_t point) const;
  void forget_history() { history_.clear(); }

 private:
  bool on_cycle(Node v);
  bool breaks_line_constraints(Node v);

  Graph graph_;
  GraphClass family_;
  std::vector<Change> history_;  // the edges as they were
  Reach component_;
  Reach below_;
  std::vector<Node> children_;
};

}  // namespace sepset
