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

  /// Whether none of the given variables is determined by the others.
  bool has_full_rank() const;
  /// If so: the covariances of x, and then of each y, with what the other given variables leave of
  /// the i-th, standardized. Without that one, their products return to the residual covariances.
  /// Valid until the next call.
  const double* own_part(std::size_t i) const;

 private:
  double* row(std::size_t i) const { return rows_ + i * width_; }

  std::size_t given_;
  std::size_t width_;
  double* rows_;
  double x_variance_;
  const double* variances_;
  const double* covariances_;
};

}  // namespace sepset
