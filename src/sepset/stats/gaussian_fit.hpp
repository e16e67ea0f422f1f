// Gaussian maximum likelihood for a MAMP chain graph or an ancestral graph, with standard errors,
// the deviance test and BIC. component_fit.hpp has the model and the method.
//
// The likelihood can have several maxima (Drton and Richardson 2004), so a component is also fitted
// from seeded random starts, as many as its size allows, and the best fit stands.
//
// Cost: O(n³) once for the complete graph, and O(k³) an iteration for a component of k parameters.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/equivalence/model.hpp"
#include "sepset/run/context.hpp"
#include "sepset/stats/fit/identification.hpp"

namespace sepset {

inline constexpr Node kMostFittedNodes = 5000;
/// Of one component: its nodes, the edges among them and the arrows into them.
inline constexpr std::size_t kMostComponentParameters = 5000;

struct GaussianFit {
  Diagram member;  ///< The graph that was fitted.
  std::string reading;
  std::size_t rows = 0;                      ///< Those that were used.
  std::size_t incomplete_rows = 0;           ///< Those that were not.
  std::vector<std::string> ignored_columns;  ///< Those outside the graph.
  std::vector<Estimate> estimates;           ///< On the scale of the data.
  /// Whether `member` is a MAG that differs from the drawn graph. `estimates` then has only that
  /// graph's own parameters, and `withheld` names its others; see fit/identification.hpp.
  bool through_mag = false;
  std::vector<WithheldParameter> withheld;

  double deviance = 0;  ///< Against the complete graph.
  std::size_t df = 0;
  std::optional<double> log_p;  ///< Absent for a complete graph.
  double log_likelihood = 0;
  std::size_t parameters = 0;  ///< A mean and a variance for each node, and one for each edge.
  double bic = 0;              ///< -2 log-likelihood + parameters * log(rows).
  bool converged = true;
};

/// Fits the model's graph, or its MAG if it is not maximal, to the rows that are complete in its
/// nodes. Throws unless those are numeric columns with a covariance matrix of full rank. With lags,
/// the figures are those of the present given the past.
GaussianFit fit(const Dataset& data, const Model& model, const Context& context = {});

}  // namespace sepset
