// The separators that PC's search misses where causes are hidden: the second step of FCI (Spirtes,
// Glymour and Scheines 2000).
//
// Non-adjacent nodes a, b of a MAG are separated by the ancestors of a, b or selection that
// collider paths from a reach through such ancestors. In a skeleton with too many edges, each inner
// node of such a path is an unshielded collider or lies in a triangle with its two neighbours. The
// nodes that those paths reach are Possible-D-SEP(a).
//
// Cost: exponential in that set.
#pragma once

#include "sepset/equivalence/orientation.hpp"
#include "sepset/learn/search/problem.hpp"

namespace sepset {

class PossibleDSep {
 public:
  /// Paths avoid b, and the nodes that `admits` turns down.
  PossibleDSep(const Graph& skeleton, const TriplexVerdict& is_collider, Node a, Node b,
               const std::function<bool(Node)>& admits = {});

  const NodeSet& nodes() const { return nodes_; }

  /// Visits, by size up to `largest`, the sets that hold a path from a to each of their nodes,
  /// until a visit returns true.
  void any_set(std::size_t largest, const std::function<bool(const NodeSet&)>& visit) const;

 private:
  NodeSet adjacent_;
  std::map<Node, NodeSet> onward_;
  NodeSet nodes_;
};

/// The limit on the sets that `stable` tries for one edge, unless the test never errs.
inline constexpr std::size_t kMostPossibleDSepSets = 500;

/// Continues a finished PC-stable search, with the adjacencies frozen. An edge can need this step
/// only if neither end is an ancestor of the other, and each has a spouse that is an ancestor of
/// the other (Claassen, Mooij and Heskes 2013), so only such edges and possible ancestors are
/// tried.
void remove_by_possible_d_sep(const Problem& problem, Adjacencies& found);

}  // namespace sepset
