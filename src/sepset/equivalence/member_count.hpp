// Counts and draws the members of a class of chain graphs or MAGs without listing them.
//
// Each edge has a set of possible types, which the conditions at each node and the forbidden cycles
// narrow. Two open edges depend on each other only through a condition at a node that can still
// fail, or by lying on cycles that can still be followed forwards. Discriminating paths add
// nothing, since a MAG with the PAG's marks and unshielded colliders has the same colliders with
// order (Ali, Richardson and Spirtes 2009).
//
// So the count is a product over groups of dependent edges, and within a group a sum over the types
// of one edge, after which the group may split again. A group that comes up again, with the same
// routes between its nodes, is counted once. A group without cycles is counted directly.
//
// Cost: exponential in the largest other group.
#pragma once

#include "sepset/equivalence/subtotal.hpp"
#include "sepset/graph/classes.hpp"
#include "sepset/run/work_meter.hpp"

namespace sepset {

class GroupCounts {
 public:
  /// The meter's limit also bounds the depth of the recursion, to the square root of a 16th of it.
  GroupCounts(const Graph& member, GraphClass family, bool selection, bool for_draws,
              WorkMeter& meter);

  MemberCount count() const;

  /// Each member has the same chance. Needs `for_draws`.
  Graph draw(Random& random) const;

 private:
  struct Counted {
    NodeSet nodes;  // the cases name them by their places here
    Cases cases;
    Subtotal subtotal;
  };

  Graph member_;
  std::vector<Counted> groups_;
};

}  // namespace sepset
