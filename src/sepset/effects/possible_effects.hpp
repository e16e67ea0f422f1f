// The distinct effects that a graph allows, each with the recipe for it or the reason for none.
//
// One graph gets its optimal adjustment set, or else a front door, or else instruments. A class
// gets one set for all its members if there is one, and else a recipe for each way of settling its
// edges (orientations.hpp). Two ways are one effect if the set of one is valid in the other. That
// is IDA with the optimal sets (Witte, Henckel, Maathuis and Didelez 2020). In a chain graph, the
// regression on such a set estimates the sum over the directed paths.
//
// Cost: linear for each way, and as much again for each effect before it.
#pragma once

#include <functional>

#include "sepset/effects/recipe.hpp"
#include "sepset/graph/diagram.hpp"

namespace sepset {

class CausalGraph;

inline constexpr std::size_t kMostPossibleEffects = 64;

/// What a table offers to a graph.
struct EffectResources {
  NodeSet lacking = {};  ///< The nodes that it has no values of.
  NodeSet always = {};   ///< Those that every set must have.
  /// The rows that have the exposure, the outcome and these nodes. Without it, all count alike.
  std::function<std::size_t(const NodeSet&)> rows_with = {};
};

struct PossibleEffect {
  std::optional<EffectRecipe> recipe;
  std::string why_not = {};  ///< There is no recipe.
  /// The edges under which it holds, such as "X -> A and X <- B". Empty if it holds under all.
  std::string condition = {};
  /// In one such member: the first nodes of the causal paths, or for a direct effect the parents.
  std::vector<std::string> route = {};
};

struct PossibleEffects {
  std::vector<PossibleEffect> effects;
  bool is_complete = true;  ///< False past a limit.
};

/// `graph` is the reading of `diagram`.
PossibleEffects possible_effects(const CausalGraph& graph, const Diagram& diagram,
                                 const EffectQuestion& question, const EffectResources& resources);

}  // namespace sepset
