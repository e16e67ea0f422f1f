// The average effect of an exposure given covariates, by regression and standardization (Robins
// 1986): the fit predicts each row's outcome at each level of the exposure, and the predictions are
// averaged over all rows. For a numeric exposure, the slopes of the predictions are averaged.
//
// The regression is linear, or logistic for an event. covariate_terms.hpp chooses its terms. Each
// level of an exposure has its own slopes where it has the rows for them (Lin 2013). If the
// exposure varies within groups, their means of all terms are added (Mundlak 1978), so that nothing
// that a group shares can confound it.
//
// Cost: O(rows * c²) for c coefficients; for an event, that in each iteration.
#pragma once

#include <optional>

#include "sepset/effects/covariate_terms.hpp"

namespace sepset {

inline constexpr std::size_t kMostEffectCoefficients = 500;
inline constexpr std::size_t kMostEffectCells = 200'000'000;  ///< Rows times coefficients.

struct StudyOutcome {
  std::string name;
  Values values;
  bool is_event = false;  ///< The values are 0 and 1, and get a logistic regression.
};

struct AverageEffect {
  Influence difference;
  /// Of an event's risks, unless one is 0. For a slope, that of the logarithm of the mean risk.
  std::optional<Influence> log_ratio = {};
  /// A variance that the parts lack, where all rows of a level have the same outcome.
  double unseen_variance = 0;
};

struct Standardization {
  std::vector<AverageEffect> effects;  ///< One for each column of the exposure.
  std::vector<std::string> cautions = {};
};

/// Whether each column of the variable does so enough for comparisons within groups.
bool varies_within_groups(const StudyVariable& variable, const Sampling& sampling);

/// Throws if the covariates determine the exposure, or if the rows or groups are too few.
Standardization standardize_over(const StudyVariable& exposure, const StudyOutcome& outcome,
                                 std::span<const StudyVariable> covariates,
                                 const Sampling& sampling);

/// The slopes of several outcomes on one number, from linear regressions that all have the same
/// terms, and none by which the slope could vary.
std::vector<Influence> common_slopes(const StudyVariable& predictor,
                                     std::span<const Values> outcomes,
                                     std::span<const StudyVariable> covariates,
                                     const Sampling& sampling);

}  // namespace sepset
