// The cycles that a class forbids, while some edges still have several possible types.
//
// Each such cycle is one special edge and a route of plain edges back to its start:
//
//   class  condition                  special  plain
//   chain  C1                         ->       ->, --, <->
//   mamp   C2                         <->      --
//   mag    no directed cycle          ->       ->
//   mag    no ancestor is a spouse    <->      ->
//
// So all that the other edges mean for the open ones is which ends of open edges they join by plain
// routes, and by routes with one special edge. Those are found for 64 ends at a time.
//
// Cost: a few passes over the edges for each 64 ends.
#pragma once

#include "sepset/equivalence/possible_types.hpp"

namespace sepset {

/// Of these edges, those that may lie on a cycle that can be followed forwards, by the biconnected
/// parts of the strong components. Each part holds the whole of such a cycle, and of an inducing
/// path with its routes to the ends. Its edges are in the order of a depth-first search.
std::vector<std::vector<EdgeId>> cyclic_blocks(const PossibleTypes& types,
                                               std::span<const EdgeId> edges);

/// The routes over some edges, between the ends of those that are open when this is made.
class Routes {
 public:
  /// The arguments must outlive this.
  Routes(PossibleTypes& types, std::span<const EdgeId> edges);

  /// Drops the types that would close a forbidden cycle, and adds the ends of their edges to
  /// `changed`. Returns false if such a cycle is certain.
  bool narrow(std::vector<Node>& changed);

  /// Appends the ends, and which of them the routes join.
  void describe(std::string& key);

 private:
  struct CycleRule {
    Types special;
    Types plain;
  };

  // The ends that reach a node, with a bit for each.
  struct Reached {
    std::uint64_t plainly = 0;
    std::uint64_t specially = 0;
  };

  void follow(CycleRule rule, Nodes sources);
  template <class Visit>
  bool for_each_search(Visit&& visit);

  PossibleTypes& types_;
  std::span<const EdgeId> edges_;
  NodeSet ends_;
  std::vector<Reached> reached_;
};

}  // namespace sepset
