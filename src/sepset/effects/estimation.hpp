// The estimates that one recipe gives on a table, in the units of the table.
//
//   adjustment  standardization.hpp
//   front door  for each column of each mediator, the exposure's effect on it times its effect on
//               the outcome given the exposure. For one categorical mediator that is Pearl's
//               formula; otherwise it takes the mediators' effects to be lines that add up
//   instrument  the ratio of its slopes on the outcome and the exposure, which is two-stage least
//               squares, with the interval of Anderson and Rubin (1949). Several are first joined
//               into each row's prediction from the other rows (Angrist, Imbens and Krueger 1999)
//
// A covariance matrix gives a linear regression with classical errors, for adjustment only.
//
// Cost: one or two regressions for each level of the outcome, and for each regime without targets.
#pragma once

#include "sepset/effects/study_rows.hpp"

namespace sepset {

inline constexpr std::size_t kMostOutcomeLevels = 50;

struct EffectContrast {
  /// Of the exposure. Without one, it is for one unit more.
  std::optional<std::string> level = {};
  std::optional<std::string> reference = {};
  std::optional<std::string> event = {};  ///< The outcome's level. Without one, it is of the mean.
  Interval difference = {};
  std::optional<Interval> ratio = {};  ///< Of the risks. Its `se` is that of the logarithm.
};

struct EffectEstimates {
  std::vector<EffectContrast> contrasts = {};
  RowAccount rows = {};
  std::vector<std::string> cautions = {};
  std::optional<double> first_stage_f = {};  ///< Of an instrument.
};

EffectEstimates estimate_effect(const Dataset& data, const EffectQuestion& question,
                                const EffectRecipe& recipe);

/// Whether some regime acted on the variable, and it varies among those rows.
bool was_set_in_experiment(const Dataset& data, const std::string& name);

}  // namespace sepset
