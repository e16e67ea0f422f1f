// A member of a graph class that a local search edits. Changes can be undone, and their legality is
// checked only around the changed edges, so a step costs no more than the nodes that they reach.
// graph/classes.hpp has the conditions and their sources.
#pragma once

#include "sepset/graph/chain_order.hpp"
#include "sepset/graph/knowledge.hpp"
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
  /// The member obeys the knowledge, which must outlive the editor. A MAG has no `--` edge.
  MemberEditor(Graph member, GraphClass family, const Knowledge& knowledge);

  const Graph& graph() const { return graph_; }

  /// Applies the changes if the knowledge allows each edge, and returns whether it does.
  bool apply(std::span<const Change> changes);
  /// Its two halves.
  bool allows(std::span<const Change> changes) const;
  void apply_allowed(std::span<const Change> changes);
  /// False if no member has a component with these nodes and the edges into them.
  bool admits_component(Nodes component);
  /// The cheaper half of the checks on changes just applied.
  bool is_sound_near(std::span<const Change> changes);
  /// The other half, which is worth asking last. A graph that passes both is legal.
  bool is_sound_beyond(std::span<const Change> changes);

  /// A point in the history that can be returned to.
  std::size_t now() const { return history_.size(); }
  void undo_to(std::size_t point);
  /// The edges that have changed since then, as they were.
  std::span<const Change> history_since(std::size_t point) const {
    return std::span(history_).subspan(point);
  }
  /// The net changes since then.
  std::vector<Change> changes_since(std::size_t point) const;
  void forget_history() { history_.clear(); }

 private:
  void set(const Change& change);
  bool breaks_nearby(const Change& change);
  bool is_ancestor(Node a, Node b);
  bool breaks_ancestry(Node a, Node b);
  bool leads_back_in_time(Node a, Node b);
  bool breaks_line_constraints(Node v);

  Graph graph_;
  GraphClass family_;
  const Knowledge& knowledge_;
  std::vector<Change> history_;  // the edges as they were
  Reach near_;
  Reach below_;
  Marker inside_;
  std::optional<ChainOrder> order_;  // for the chain classes
};

}  // namespace sepset
