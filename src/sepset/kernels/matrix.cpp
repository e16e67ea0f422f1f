#include "sepset/kernels/matrix.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace sepset {

namespace {

constexpr std::size_t kRowsAtOnce = 8;

}  // namespace

// One row alone must wait for each addition of its sums. Several rows give the same sums together.
void Cholesky::whiten_rows(Matrix& rows, std::size_t first, std::size_t end,
                           std::size_t count) const {
  thread_local std::vector<std::array<double, kRowsAtOnce>> space;
  if (space.size() < count) space.resize(count);
  const auto done = std::span(space);
  for (; first < end; first += kRowsAtOnce) {
    const std::size_t height = std::min(kRowsAtOnce, end - first);
    for (std::size_t i = 0; i < count; ++i) {
      const double* weights = lower_[i];
      std::array<double, kRowsAtOnce> sums{};
      for (std::size_t j = 0; j < i; ++j) {
#pragma GCC unroll 8
        for (std::size_t r = 0; r < kRowsAtOnce; ++r) sums[r] += weights[j] * done[j][r];
      }
      done[i] = sums;
      for (std::size_t r = 0; r < height; ++r)
        done[i][r] = rows[first + r][i] = (rows[first + r][i] - done[i][r]) * weights[i];
      std::fill(done[i].begin() + height, done[i].end(), 0);
    }
  }
}

void Cholesky::factor_in_place() {
  rank_ = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const std::size_t block = i / kRowsAtOnce * kRowsAtOnce;
    if (i == block && i > 0) whiten_rows(lower_, i, std::min(i + kRowsAtOnce, size()), i);
    double* row = lower_[i];
    whiten(row, block, i);
    const double rest = row[i] - dot(row, row, i);
    const bool kept = rest > kDetermined * row[i] && rest > 0;
    row[i] = kept ? 1 / std::sqrt(rest) : 0;
    rank_ += kept ? 1 : 0;
  }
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

// Each column is solved from the diagonal on, and mirrored.
void Cholesky::invert(Matrix& inverse) const {
  inverse.zero(size(), size());
  for (std::size_t c = 0; c < size(); ++c) {
    double* b = inverse[c];
    b[c] = lower_[c][c];
    for (std::size_t i = c + 1; i < size(); ++i)
      b[i] = -dot(lower_[i] + c, b + c, i - c) * lower_[i][i];
    for (std::size_t i = size(); i-- > c;) {
      const double value = inverse[i][c] = b[i] *= lower_[i][i];
      for (std::size_t j = c; j < i; ++j) b[j] -= lower_[i][j] * value;
    }
  }
}

}  // namespace sepset
