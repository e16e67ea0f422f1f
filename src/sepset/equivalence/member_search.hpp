// Backtracking over the graphs that are equivalent to one member of a class; see members.hpp.
//
// Among DAGs, only the `--` edges of the CPDAG are chosen, and three nodes at a time decide: those
// edges are chordal, so any directed cycle would come with a directed triangle.
#pragma once

#include <functional>

#include "sepset/graph/classes.hpp"
#include "sepset/run/work_meter.hpp"

namespace sepset {

/// Whether the edges a to b, b to c and c to a, seen in that direction, are illegal in the class.
bool is_bad_triangle(const std::array<Ends, 3>& sides, GraphClass family);

/// Whether two edges, seen from the node where they meet, are illegal there whatever the others
/// are.
constexpr bool is_bad_meeting(Ends one, Ends other, GraphClass family) {
  return family == GraphClass::mag && is_triplex(one, other) && (one == kLine || other == kLine);
}

class MemberSearch {
 public:
  /// The member must outlive the search. MAGs get `--` edges only with `selection`.
  MemberSearch(const Graph& member, GraphClass family, bool selection);

  /// The types that the essential graph or PAG leaves to the edge a, b, seen from a.
  std::vector<Ends> possible_types(Node a, Node b) const;

  /// Visits each member but the given one, until a visit returns false.
  void for_each_other(const std::function<bool(const Graph&)>& visit, WorkMeter& meter) const;

 private:
  struct Choice {
    Node node;
    Node earlier;
    std::vector<Ends> types;  // seen from `node`; the member's is first
    bool closes_cycles;       // it is the last of several edges from `node` to earlier ones
  };

  bool fits(const Graph& partial, Node a, Node b) const;
  bool is_member(const Graph& graph) const;

  const Graph& member_;
  GraphClass family_;
  std::vector<Ends> types_;
  Graph essential_;
  std::vector<Choice> choices_;
};

}  // namespace sepset
