// Counts the members of a class of chain graphs or MAGs without listing them.
//
// Each edge has a set of possible types, which pairs of edges at a node and triangles narrow. Two
// undecided edges depend on each other only through a condition at a node that can still fail, or
// by lying on cycles that can still be followed forwards: every forbidden cycle and every inducing
// path, with its paths to the ends, lies in one strong component of the possible arcs, and has no
// leaf. Discriminating paths add nothing, since a MAG with the PAG's marks and unshielded colliders
// has the same colliders with order (Ali, Richardson and Spirtes 2009).
//
// So the count is a product over groups of dependent edges, and within a group a sum over the types
// of one edge, after which the group may split again. A group without cycles is counted directly.
//
// Cost: exponential in the largest other group.
#pragma once

#include "sepset/equivalence/forest_count.hpp"

namespace sepset {

/// A product of many counts. Small factors are gathered first, since each multiplication takes as
/// long as the product is large.
class CountProduct {
 public:
  void multiply(const MemberCount& factor) {
    constexpr unsigned kGatheredWords = 32;
    recent_ *= factor;
    if (recent_.backend().size() <= kGatheredWords) return;
    earlier_ *= recent_;
    recent_ = 1;
  }

  MemberCount value() const { return earlier_ * recent_; }

 private:
  MemberCount earlier_ = 1;
  MemberCount recent_ = 1;
};

/// The meter's limit also bounds the depth of the recursion, to the square root of a 16th of it.
MemberCount count_by_groups(const Graph& member, GraphClass family, bool selection,
                            WorkMeter& meter);

}  // namespace sepset
