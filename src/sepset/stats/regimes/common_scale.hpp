// One scale for each column in all regimes, so that scores on different rows can be added.
//
// Shifted regimes make a Gaussian column look skewed and a straight relation curved. So shapes are
// judged after each regime's mean and spread are taken out. A column that needs its ranks does not
// get their normal scores, which would squeeze the regimes into one bell. It gets the increasing
// scale on which it is a mixture of one normal law for each regime, found by iteration.
//
// Cost: up to three surveys, and one sort for each column that gets its ranks.
#pragma once

#include "sepset/stats/additive/survey.hpp"

namespace sepset {

/// Gives each regime's numbers mean 0 and variance 1, and drops the regimes. Noise stands in for
/// numbers that a regime held constant.
Dataset standardized_within_regimes(Dataset data);

struct CommonScale {
  /// No model changes the scale of its columns again.
  Dataset data;
  NodeSet by_ranks = {};
  /// How the columns enter a model within the regimes.
  std::vector<ColumnPlan> columns = {};
  /// Whether each regime looks linear and Gaussian.
  bool is_plain = false;
};

CommonScale common_scale(const Dataset& data, const Context& context);

}  // namespace sepset
