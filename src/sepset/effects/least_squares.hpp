// Weighted least squares by Gram-Schmidt, with robust errors that hold in small samples.
//
// Residuals are smaller than errors, most of all in rows or groups of high leverage. The correction
// of Bell and McCaffrey (2002), known as HC2 for rows and CR2 for groups, makes up for that. Their
// degrees of freedom say how few rows or groups an estimate really rests on.
//
// Cost: O(rows * c²) for c columns, and O(rows * c) for each response or estimate.
#pragma once

#include "sepset/effects/influence.hpp"

namespace sepset {

class LeastSquares {
 public:
  /// The weights of the fit. They differ from those of the sampling in a logistic regression.
  explicit LeastSquares(const Values& weight);

  /// Returns false if the earlier columns determine this one. Its coefficient is then 0.
  bool add(const Values& column);
  std::size_t rank() const { return basis_.size(); }

  /// One for each column that was added.
  Values coefficients(const Values& response) const;
  Values residuals(const Values& response) const;
  const Values& leverages() const { return leverages_; }

  /// The error of a function of the coefficients, which has these derivatives by them. Its `df` is
  /// 0 if the residuals say nothing of it. Its `value` is left at 0.
  Influence influence(const Values& derivatives, const Values& residuals,
                      const Sampling& sampling) const;

 private:
  Values weighted(Values values) const;
  Values take_out(Values& values) const;

  Values root_weight_;
  Values leverages_;
  std::vector<Values> basis_;      // orthonormal
  std::vector<Values> triangle_;   // each kept column in that basis
  std::vector<std::size_t> kept_;  // their positions
  std::size_t columns_ = 0;
};

}  // namespace sepset
