// The types that each edge takes across the members of an equivalence class.
//
// The essential graph or PAG rules out some types, and for DAGs it settles all. Each remaining type
// is put into a known member, which is then repaired: while some edges break a condition of the
// class, one of them must change, and each way is tried. That finds a member or proves that there
// is none.
//
// Cost: usually one check of the class for each type found. The work is bounded, at a few seconds
// for thousands of edges.
#pragma once

#include <functional>

#include "sepset/equivalence/model.hpp"
#include "sepset/graph/knowledge.hpp"

namespace sepset {

/// Types are seen from the lower node, in the order of `edge_types`. An empty list means "not
/// determined": the work ran out, or the class has no member. MAGs get `--` edges only if the
/// model needs some.
std::map<Pair, std::vector<Ends>> types_across_class(const Model& model, GraphClass family);

/// The same across the members that obey the knowledge, as `member` must.
std::map<Pair, std::vector<Ends>> types_across_class(const Graph& member, GraphClass family,
                                                     const Knowledge& knowledge);

/// Whether an edge may have this type, seen from the first node.
using TypeFilter = std::function<bool(Node, Node, Ends)>;

/// The same for these adjacent pairs only, across the members whose edges all pass the filter.
std::map<Pair, std::vector<Ends>> types_of_pairs(const Graph& member, GraphClass family,
                                                 std::span<const Pair> pairs,
                                                 const TypeFilter& allows);

struct FilteredMember {
  std::optional<Graph> graph = {};
  bool is_determined = true;  ///< False if there is no graph only as the work ran out.
};

/// An equivalent graph whose edges all pass the filter. Those of `member` need not.
FilteredMember member_passing(const Graph& member, GraphClass family, const TypeFilter& allows);

}  // namespace sepset
