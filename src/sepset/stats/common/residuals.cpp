#include "sepset/stats/common/residuals.hpp"

#include <cmath>

#include "sepset/kernels/kernels.hpp"

namespace sepset {

// Row i of `rows` becomes the covariances of the i-th given variable's own standardized residual
// with the given variables, x and the ys: one step of a Cholesky factorization.
Residuals::Residuals(const Correlations& correlations, Node x, Nodes given, Nodes ys) {
  thread_local std::vector<double> space;
  const std::size_t k = given.size();
  const std::size_t first_y = k + 1;
  const std::size_t used = first_y + ys.size();
  const std::size_t width = kernels::padded(used);
  if (space.size() < (k + 2) * width + kernels::kPadding)
    space.resize((k + 2) * width + kernels::kPadding);
  double* const rows = kernels::aligned(space.data());
  const auto eliminate = kernels::active()->eliminate;
  const auto fill = [&](std::size_t i, Node v) {
    double* __restrict row = rows + i * width;
    const double* source = correlations[v];
    std::fill_n(row + width - kernels::kPadding, kernels::kPadding, 0);
    for (std::size_t j = i / kernels::kPadding * kernels::kPadding; j < k; ++j)
      row[j] = source[given[j]];
    row[k] = source[x];
    for (std::size_t j = 0; j < ys.size(); ++j) row[first_y + j] = source[ys[j]];
    if (i > 0) eliminate(rows, i, width);
    return row;
  };
  double* __restrict variances = rows + (k + 1) * width;
  for (std::size_t j = 0; j < ys.size(); ++j) {
    variances[first_y + j] = correlations.deviations[ys[j]] > 0 ? 1 : 0;
  }
  for (std::size_t i = 0; i < k; ++i) {
    double* __restrict row = fill(i, given[i]);
    const double scale = row[i] > kDetermined ? 1 / std::sqrt(row[i]) : 0;
    for (std::size_t j = i; j < first_y; ++j) row[j] *= scale;
#pragma omp simd
    for (std::size_t j = first_y; j < used; ++j) {
      row[j] *= scale;
      variances[j] -= row[j] * row[j];
    }
  }
  const double* last = fill(k, x);
  x_variance_ = last[k];
  covariances_ = last + first_y;
  variances_ = variances + first_y;
}

}  // namespace sepset
