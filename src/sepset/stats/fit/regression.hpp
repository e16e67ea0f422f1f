// One column regressed on others, with standard errors: a number by least squares, and a category
// by multinomial logistic regression (common/logistic.hpp). A category among the predictors has an
// indicator for each level but its first.
//
// If the predictors separate some levels, the likelihood has a supremum that no finite coefficients
// reach (Albert and Anderson 1984). The iterations still converge to it. The coefficients that it
// leaves undetermined are told by their standard errors, which keep growing on the way.
//
// Cost: O(rows * c² + c³) for c coefficients; for a category, that in each iteration.
#pragma once

#include "sepset/base/words.hpp"
#include "sepset/data/dataset.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

inline constexpr std::size_t kMostRegressionCoefficients = 500;

enum class CoefficientStatus : std::uint8_t {
  estimated,
  separated,  ///< The maximum has no finite value for it.
  collinear,  ///< Its predictor is a linear function of earlier ones, and was left out.
};

inline constexpr Vocabulary<CoefficientStatus, 3> kCoefficientStatuses{
    "status", {"estimated", "separated", "collinear"}};

struct RegressionCoefficient {
  Node parent = kNoNode;   ///< kNoNode for an intercept.
  Level parent_level = 0;  ///< 0 unless the parent is a category.
  Level level = 0;         ///< Of the response, against its first; 0 for a number.
  CoefficientStatus status = CoefficientStatus::estimated;
  double value = 0;  ///< This and the next are NaN unless it is `estimated`.
  double standard_error = 0;
};

struct Regression {
  Node response = kNoNode;
  std::vector<RegressionCoefficient> coefficients;  ///< By level, and then by parent.
  std::optional<double> variance;                   ///< Of a number's error.
  /// Infinite if the predictors determine a number.
  double log_likelihood = 0;
  std::size_t parameters = 0;
  double effective_parameters = 0;  ///< As in sampling_units.hpp.
  bool converged = true;

  bool is_separated() const;
};

/// With intercepts, and with those of collinear predictors.
std::size_t count_coefficients(const Dataset& data, Node response, Nodes parents);

/// The columns must be complete, and none constant. A row with a weight counts so many times. With
/// weights or groups, the standard errors are robust ones.
Regression regress_column(const Dataset& data, Node response, Nodes parents,
                          const Context& context);

}  // namespace sepset
