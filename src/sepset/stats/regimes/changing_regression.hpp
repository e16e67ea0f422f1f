// A regression that most regimes share, and from which some depart: by their mean, by the spread of
// their errors, or by their slopes too. Each departure has a cost, and they are chosen greedily,
// the most suspect regime first. This is the likelihood of Eaton and Murphy (2007), "Exact Bayesian
// structure learning from uncertain interventions", with the kinds of change told apart.
//
// Variances are compared on their degrees of freedom. A change of spread costs more where the
// errors have long tails, by the factor of Box (1953).
//
// Cost: O(rows * k²) for k regressors, and O(regimes * k² + k³) for each trial.
#pragma once

#include "sepset/stats/additive/vectors.hpp"

namespace sepset {

/// How a variable, given its parents, differs in one regime from the others.
struct Departure {
  bool mean = false;
  bool spread = false;
  bool mechanism = false;  ///< Its slopes or its table. The mean is then free too.

  bool any() const { return mean || spread || mechanism; }
  bool operator==(const Departure&) const = default;
};

struct ChangingFit {
  double score = 0;         ///< The log-likelihood, less the costs of the departures.
  double within_score = 0;  ///< The same, if each regime has its own mean for nothing.
  double negentropy = 0;    ///< Of the residuals, times their number, if it was asked for.
  std::vector<Departure> departures = {};  ///< By regime.
};

struct ChangingRegression {
  /// The regressors, and then the response. The rows of one regime follow each other.
  std::vector<std::span<const double>> columns;
  /// Where each regime starts, and where the last ends.
  std::span<const std::size_t> starts;
  double departure_cost;
  double slope_cost;
  bool wants_negentropy = false;
};

/// The score is NaN if the rows are too few.
ChangingFit fit_changing(const ChangingRegression& regression);

}  // namespace sepset
