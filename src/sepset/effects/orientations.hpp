// The ways of settling a class's edges that can matter to one effect, each with a member.
//
// The total effect is settled by which edges are arrows out of the exposure (Maathuis, Kalisch and
// Bühlmann 2009), and only the first edges of possibly causal paths count (Guo and Perković 2021).
// That holds for chain graphs too. A direct effect is settled by the arrows into the outcome. One
// such edge at a time is taken to be an arrow or not, and the orientation rules draw what follows.
// In a PAG every circle at the exposure counts, since it may make an arrow visible; its rules are
// not complete, so some ways may be missed.
//
// Cost: one closure under the rules for each step. Ways with the most arrows come first.
#pragma once

#include <functional>

#include "sepset/causal/reading.hpp"

namespace sepset {

inline constexpr std::size_t kMostOrientationSteps = 2000;

/// That an edge is the arrow from one node to the other, or is not.
struct ArrowChoice {
  Node from;
  Node to;
  bool is_arrow;

  auto operator<=>(const ArrowChoice&) const = default;
};

using ArrowChoices = std::vector<ArrowChoice>;

/// Visits each way until a visit returns false, and returns whether it has visited all. If not, it
/// adds the way with the fewest arrows. A member's diagram reads as one graph, or as one MAG.
bool for_each_orientation(const CausalGraph& graph, const Diagram& diagram, Node x, Node y,
                          bool direct,
                          const std::function<bool(const ArrowChoices&, const Diagram&)>& visit);

}  // namespace sepset
