#include "sepset/stats/common/residuals.hpp"

#include <cmath>

#include "sepset/kernels/padded_rows.hpp"

namespace sepset {

// Row i becomes the covariances of the i-th given variable's own standardized residual with the
// given variables, x and the ys: one step of a Cholesky factorization. Then come the row of x, the
// variances, and room for weights and for one more row.
Residuals::Residuals(const Correlations& correlations, Node x, Nodes given, Nodes ys)
    : given_(given.size()), width_(kernels::padded(given_ + 1 + ys.size())) {
  thread_local PaddedRows space;
  const std::size_t k = given_;
  const std::size_t first_y = k + 1;
  space.reshape(k + 4, width_);
  rows_ = space[0];
  double* const variances = row(k + 1);
  double* const weights = row(k + 2);
  std::fill_n(variances, first_y, 0);
  // Two rows at a time share the reading of the nodes.
  for (std::size_t i = 0; i <= k; i += 2) {
    const std::size_t next = std::min(i + 1, k);
    const double* one = correlations[i < k ? given[i] : x];
    const double* two = correlations[next < k ? given[next] : x];
    const auto gather = [&](Nodes nodes, std::size_t at) {
      double* first = row(i) + at;
      double* second = row(next) + at;
      for (const Node v : nodes) std::tie(*first++, *second++) = std::pair(one[v], two[v]);
    };
    gather(given, 0);
    gather(Nodes(&x, 1), k);
    gather(ys, first_y);
  }
  for (std::size_t j = 0; j < ys.size(); ++j)
    variances[first_y + j] = correlations.deviations[ys[j]] > 0 ? 1 : 0;
  kernels::active()->factor_rows(rows_, k, width_, kDetermined, variances);
  for (std::size_t j = 0; j < k; ++j) weights[j] = -row(j)[k];
  weights[k] = 1;
  const std::size_t skipped = k / kernels::kPadding * kernels::kPadding;
  kernels::active()->combine_rows(rows_ + skipped, width_ - skipped, width_, {weights, k + 1},
                                  row(k) + skipped);
  x_variance_ = row(k)[k];
  covariances_ = row(k) + first_y;
  variances_ = variances + first_y;
}

bool Residuals::has_full_rank() const {
  for (std::size_t i = 0; i < given_; ++i) {
    if (row(i)[i] == 0) return false;
  }
  return true;
}

// The weights are column i of the inverse of the Cholesky factor, at unit length.
const double* Residuals::own_part(std::size_t i) const {
  const std::span weights(row(given_ + 2), given_ - i);
  double squares = 0;
  for (std::size_t j = 0; j < weights.size(); ++j) {
    double sum = j == 0 ? 1 : 0;
    for (std::size_t l = 0; l < j; ++l) sum -= row(i + l)[i + j] * weights[l];
    weights[j] = sum * (1 / row(i + j)[i + j]);
    squares += weights[j] * weights[j];
  }
  const double scale = 1 / std::sqrt(squares);
  for (double& weight : weights) weight *= scale;
  const std::size_t skipped = given_ / kernels::kPadding * kernels::kPadding;
  kernels::active()->combine_rows(row(i) + skipped, width_ - skipped, width_, weights,
                                  row(given_ + 3) + skipped);
  return row(given_ + 3) + given_;
}

}  // namespace sepset
