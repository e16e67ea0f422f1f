#include "sepset/kernels/matrix.hpp"

#include <cmath>

namespace sepset {

void Cholesky::finish_row(std::size_t i) {
  double* row = lower_[i];
  whiten(row, i);
  const double rest = row[i] - dot(row, row, i);
  const bool kept = rest > kDetermined * row[i] && rest > 0;
  row[i] = kept ? 1 / std::sqrt(rest) : 0;
  rank_ += kept ? 1 : 0;
}

double Cholesky::log_determinant() const {
  double sum = 0;
  double product = 1;
  for (std::size_t i = 0; i < size(); ++i) {
    if (lower_[i][i] > 0) product *= lower_[i][i];
    if (product > 1e100 || product < 1e-100) {
      sum += std::log(product);
      product = 1;
    }
  }
  return -2 * (sum + std::log(product));
}

void Cholesky::solve(double* b) const {
  whiten(b);
  for (std::size_t i = size(); i-- > 0;) {
    const double value = b[i] *= lower_[i][i];
    for (std::size_t j = 0; j < i; ++j) b[j] -= lower_[i][j] * value;
  }
}

void Cholesky::invert(Matrix& inverse) const {
  inverse.zero(size(), size());
  for (std::size_t i = 0; i < size(); ++i) {
    inverse[i][i] = 1;
    solve(inverse[i]);
  }
}

}  // namespace sepset
