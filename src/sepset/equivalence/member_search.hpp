// Backtracking over the graphs that are equivalent to one member of a class; see members.hpp.
#pragma once

#include <functional>

#include "sepset/graph/classes.hpp"

namespace sepset {

/// Whether the edges a to b, b to c and c to a, seen in that direction, are illegal in the class.
bool is_bad_triangle(const std::array<Ends, 3>& sides, GraphClass family);

class MemberSearch {
 public:
  /// The member must outlive the search. MAGs get `--` edges only with `selection`.
  MemberSearch(const Graph& member, GraphClass family, bool selection);

  /// The types that the essential graph or PAG leaves to the edge a, b, seen from a.
  std::vector<Ends> possible_types(Node a, Node b) const;

  /// Visits each member, the given one first, until a visit returns false. `spend(work)` is told
  /// of the nodes and edges looked at, and may throw.
  void run(const std::function<bool(const Graph&)>& visit,
           const std::function<void(std::size_t)>& spend) const;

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
