// The members of an equivalence class within a family of graphs.
//
// One member takes polynomial time. The others come from backtracking over the types of the edges,
// node by node, starting from that member. The essential graph or PAG narrows the types, every
// three nodes must agree with the class, and each induced subgraph must be legal.
//
// Counts and random draws list nothing: clique_picking.hpp has those of DAGs, in polynomial time,
// and member_count.hpp those of the other classes.
#pragma once

#include <functional>

#include "sepset/base/random.hpp"
#include "sepset/equivalence/model.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

struct MemberQuery {
  GraphClass family;       ///< A chain class or `mag`.
  bool selection = false;  ///< Whether MAGs may have `--` edges.
};

/// Limits in nodes and edges looked at: for a count or draws outside `dag`, and from one member of
/// a list to the next.
inline constexpr double kMostCountingWork = 5e8;
inline constexpr double kMostListingWork = 5e8;

/// Visits each graph of the family with the model's separations, until one visit returns false.
/// Throws past the limit, which the first member never meets.
void for_each_member(const Model& model, const MemberQuery& query,
                     const std::function<bool(const Graph&)>& visit, const Context& context = {});

/// Their number, in decimal digits. Throws past the limit.
std::string count_members(const Model& model, const MemberQuery& query,
                          const Context& context = {});

/// The number of DAGs of a graph that is a CPDAG as it stands. It checks that, and needs no model.
std::optional<std::string> count_if_cpdag(const Graph& graph);

/// Visits independent draws from them, each with the same chance, until one visit returns false.
/// Throws past the limit of a count, before the first.
void draw_members(const Model& model, const MemberQuery& query, Random random,
                  const std::function<bool(const Graph&)>& visit, const Context& context = {});

}  // namespace sepset
