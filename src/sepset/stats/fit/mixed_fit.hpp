// Maximum likelihood for a DAG over numbers and categories: each node is regressed on its parents,
// as regression.hpp describes.
//
// These regressions have no saturated model. The deviance is taken against the complete DAG in one
// order of the nodes that the graph allows, so equivalent DAGs can differ in all their figures.
//
// Cost: two regressions for each node, the second on all nodes before it.
#pragma once

#include <cmath>

#include "sepset/stats/fit/identification.hpp"
#include "sepset/stats/fit/regression.hpp"
#include "sepset/stats/fit/table_fit.hpp"

namespace sepset {

/// The complete DAG is fitted only if the rows, times the squares of the coefficients of its
/// regressions, sum to no more than this. A category's count twenty times, for its iterations.
inline constexpr double kMostCompleteDagWork = 2e10;

struct MixedFit : TableFit {
  struct Withheld {
    Node response;
    std::string reason;
  };

  std::vector<std::vector<std::string>> levels;  ///< By node; empty for a number.
  std::vector<double> deviations;                ///< By node; 1 for a category.
  std::vector<Node> order;                       ///< Of the complete DAG.
  std::vector<Regression> regressions;           ///< By node.
  /// Where the fit goes through a MAG: the nodes whose regression is not their equation in the
  /// drawn graph. `regressions` lacks them.
  std::vector<Withheld> withheld;

  /// The coefficient, were each number scaled to variance 1. NaN for an intercept.
  double standardised(Node response, const RegressionCoefficient& one) const {
    return one.parent == kNoNode ? NAN : one.value * deviations[one.parent] / deviations[response];
  }
  double unexplained_share(Node response, double variance) const {
    return variance / deviations[response] / deviations[response];
  }
};

/// Fits the rows that are complete in the model's nodes. Throws unless some DAG has the model's
/// separations, if a regression is past its limit, or if a number's parents determine it.
MixedFit fit_mixed(const Dataset& data, const Model& model, const Context& context = {});

}  // namespace sepset
