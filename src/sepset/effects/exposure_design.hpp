// The regression behind an effect (standardization.hpp): which terms it has, and their columns.
// covariate_terms.hpp has the method of the choice, and its cost.
#pragma once

#include <cmath>
#include <numeric>

#include "sepset/effects/least_squares.hpp"
#include "sepset/effects/standardization.hpp"

namespace sepset {

inline double risk_at(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }
inline double total_of(const Values& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// The log odds of each row, or nothing if the columns predict every row, or the fit fails.
std::optional<Values> logistic_scores(std::span<const Values> columns, const Values& events,
                                      const Values& weight);

/// A regression as weighted least squares. For a logistic one, that is its last step.
struct WorkingResponse {
  Values response;
  Values weight;
  bool is_logistic = false;
};

WorkingResponse working_response(std::span<const Values> columns, const StudyOutcome& outcome,
                                 const Values& weight);

/// The terms of one regression, and their columns.
class ExposureDesign {
 public:
  ExposureDesign(const StudyVariable& exposure, std::span<const StudyVariable> covariates,
                 const Sampling& sampling);

  /// Half of the free room is for the exposure.
  void select_for_exposure();

  void select_for_line(const Values& outcome);

  void select_for(const StudyOutcome& outcome);

  /// The intercept and the covariates, the means of the groups, and all that the exposure is in.
  void build();

  LeastSquares fit(const Values& weight) const;

  void require_error(const Influence& estimate) const;

  std::string covariate_names() const;

  const std::vector<Values>& doses() const { return doses_; }
  double unit() const { return unit_; }
  bool is_within() const { return within_; }

  /// Column `first_dose + i` is varying[i].factor times a column of the exposure.
  struct Varying {
    std::size_t dose;
    Values factor;
  };
  std::vector<Values> columns;
  std::vector<Varying> varying;
  std::size_t covariate_columns = 0;
  std::size_t first_dose = 0;

 private:
  std::vector<Values> checked_columns() const;

  /// For each covariate's column that has enough rows off its commonest value at every level.
  void give_levels_their_slopes(const StudyOutcome& outcome);

  const StudyVariable& exposure_;
  std::span<const StudyVariable> covariates_;
  const Sampling& sampling_;
  bool within_;
  std::vector<Values> doses_;  // the exposure's columns; a number is standardized
  double unit_ = 1;
  TermDictionary dictionary_;
  std::vector<CovariateTerm> terms_;
  std::size_t most_ = 0;
};

}  // namespace sepset
