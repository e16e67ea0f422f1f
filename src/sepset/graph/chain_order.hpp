// Tells whether a chain graph that is being edited has a semidirected cycle (C1).
//
// Each node has a level, which rises along every `->` and is the same at both ends of any other
// edge. Levels that fit all edges prove that there is no cycle, so most edits need no search. An
// edge that does not fit starts one from both ends, each in the order of the levels. If the two
// sides pass each other without meeting, the nodes that they took swap places. This is the ordered
// two-way search of Haeupler, Kavitha, Mathew, Sen and Tarjan (2012).
//
// Cost: the links of some of the nodes whose levels lie between those of the edge's ends.
#pragma once

#include <array>

#include "sepset/graph/graph.hpp"

namespace sepset {

class ChainOrder {
 public:
  /// The graph has no such cycle.
  explicit ChainOrder(const Graph& graph);

  /// To be called for each edge that is added or retyped, also where that undoes an edit.
  void note(Node a, Node b, Ends ends) {
    if (!fits(a, {b, ends})) misfits_.emplace_back(a, b);
  }

  /// Of the graph as it now is.
  bool has_cycle(const Graph& graph);

 private:
  using Level = std::int64_t;

  // One end of a search. The side that goes backwards sees all levels negated.
  struct Side {
    Level sign;
    Ends against;  // the type that it does not follow
    Marker seen;
    std::vector<std::pair<Level, Node>> waiting = {};  // a heap, with the lowest on top
    std::vector<Node> taken = {};

    Level next() const { return waiting.empty() ? INT64_MAX : waiting[0].first; }
  };

  bool fits(Node v, const Link& link) const {
    const Level rise = levels_[link.node] - levels_[v];
    return link.ends == kArrow ? rise > 0 : (link.ends == kBackArrow ? rise < 0 : rise == 0);
  }

  bool make_fit(const Graph& graph, Node from, Node to, bool is_arrow);
  bool advance(const Graph& graph, Side& side, const Side& other, Level farthest);
  void swap_taken(const Graph& graph, bool is_arrow);
  void spread_levels();

  std::vector<Level> levels_;
  std::vector<Pair> misfits_;  // all edges that do not fit, and some that do again
  Side forwards_;
  Side backwards_;
};

}  // namespace sepset
