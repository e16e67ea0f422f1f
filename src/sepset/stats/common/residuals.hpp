// What a set of variables leaves unexplained of x and of each of many ys, by linear regression.
// O(k³) for k given variables and O(k²) for each y, in loops that run over all ys at once.
#pragma once

#include "sepset/stats/common/correlations.hpp"

namespace sepset {

/// Lives in memory that each thread reuses, so a thread may hold only one at a time.
class Residuals {
 public:
  Residuals(const Correlations& correlations, Node x, Nodes given, Nodes ys);

  double x_variance() const { return x_variance_; }
  double variance(std::size_t i) const { return variances_[i]; }
  /// Between the residuals of x and ys[i].
  double covariance(std::size_t i) const { return covariances_[i]; }

  /// What is left of x when ys[i] is given too, but at least kDetermined.
  double x_variance_given(std::size_t i) const {
    const double explained =
        variance(i) > kDetermined ? covariance(i) * covariance(i) / variance(i) : 0;
    return std::max(x_variance_ - explained, kDetermined);
  }

 private:
  double x_variance_;
  const double* variances_;
  const double* covariances_;
};

}  // namespace sepset
