// The standard imset of a MAG, and what it represents (Studený 2005; Hu and Evans 2020).
//
// The elementary imset of a, b given C is +1 at C and C + {a, b}, and -1 at C + {a} and C + {b}.
// An imset is combinatorial if it is a sum of these, and structural if a positive multiple of it
// is. It represents the statements that occur in some such sum.
//
// An integer program looks for a sum that equals the imset. Linear programs then look for sums with
// further statements, until the dual solution is a set function that rules out all others.
// Each sum and that function are checked in whole numbers, so only the verdict "structural but not
// combinatorial" rests on a solver's word.
//
// Cost: a few programs of 2^n rows and up to n^2 2^n / 8 columns.
#pragma once

#include "sepset/imsets/missing_sets.hpp"

namespace sepset {

inline constexpr Node kMostImsetNodes = 8;

struct ImsetAnalysis {
  std::vector<int> characteristic;  ///< Both are indexed by `NodeBits`.
  std::vector<int> standard;
  /// If the standard imset is combinatorial, statements whose imsets add up to it.
  std::optional<std::vector<Statement>> decomposition;
  std::vector<Statement> represented;  ///< The elementary statements that it represents.
  std::vector<Statement> separations;  ///< The elementary statements that hold in the graph.

  bool combinatorial() const { return decomposition.has_value(); }
  bool structural() const { return combinatorial() || !represented.empty(); }
  bool defines_model() const { return represented == separations; }
};

/// The graph must be an ADMG or ancestral. Lists of statements are sorted. Throws past the limit.
ImsetAnalysis analyse_imset(const Graph& graph);

}  // namespace sepset
