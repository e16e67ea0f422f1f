// The ID algorithm (Tian and Pearl 2002; Shpitser and Pearl 2006), which is complete: it finds a
// formula for P(Y | do(X)) in an ADMG, or else a hedge, which proves that there is none.
//
// Let D be the nodes with a directed path to Y that avoids X. The effect is a sum of the product of
// Q[C], the distribution of C when all else is set, over the districts C of D. The data give Q of
// each district of the whole graph, and Q[C] comes from the one around C, by taking in turns the
// ancestors of C and its district among them.
//
// Cost: O(n + m) for each such turn, of which a district has at most n. A formula can grow
// exponentially, so formula_algebra.hpp limits it.
#pragma once

#include "sepset/causal/formula.hpp"
#include "sepset/graph/graph.hpp"

namespace sepset {

struct Hedge {
  /// They are joined by `<->` edges, have an exposure, and are ancestors of `roots` among
  /// themselves.
  NodeSet nodes;
  /// They are joined by `<->` edges too, and have directed paths to Y that avoid X.
  NodeSet roots;
  /// Of `<->` edges within `nodes`, from an exposure to one of its children.
  Path path;
};

/// Nothing if the effect is identified. All nodes count as observed.
std::optional<Hedge> find_hedge(const Graph& admg, Nodes x, Nodes y);

/// For an effect without a hedge. Nothing if the formula would pass its limits. Among few nodes,
/// it leaves out each one without which it gets no longer (Tikka and Karvanen 2018).
std::optional<EffectFormula> id_formula(const Graph& admg, Nodes x, Nodes y);

}  // namespace sepset
