// Small dense matrices for inner loops. They keep their memory when reshaped, where a general
// library would allocate for each of millions of tiny factorizations.
#pragma once

#include <cstddef>
#include <vector>

#include "sepset/platform/huge_pages.hpp"

namespace sepset {

class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
    resize_on_huge_pages(items_, rows * columns);
  }

  void zero(std::size_t rows, std::size_t columns) {
    rows_ = rows;
    columns_ = columns;
    items_.assign(rows * columns, 0.0);
  }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  double* operator[](std::size_t row) { return items_.data() + row * columns_; }
  const double* operator[](std::size_t row) const { return items_.data() + row * columns_; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<double> items_;
};

inline double dot(const double* a, const double* b, std::size_t count) {
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

/// A variable counts as determined by others when they leave less than this share of its variance.
inline constexpr double kDetermined = 1e-8;

/// The Cholesky factor L of a positive semidefinite matrix A = L L'. A variable that the earlier
/// ones determine is dropped, so solutions are those of a generalized inverse.
class Cholesky {
 public:
  /// Reads entry(i, j) for j <= i.
  template <class Entry>
  void factor(std::size_t size, Entry&& entry) {
    lower_.zero(size, size);
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j <= i; ++j) lower_[i][j] = entry(i, j);
    }
    factor_in_place();
  }

  void factor(const Matrix& matrix) {
    factor(matrix.rows(), [&](std::size_t i, std::size_t j) { return matrix[i][j]; });
  }

  std::size_t size() const { return lower_.rows(); }
  std::size_t rank() const { return rank_; }
  bool full_rank() const { return rank_ == size(); }
  /// The variance of variable i that the earlier ones leave, or 0 if it was dropped.
  double pivot(std::size_t i) const {
    return lower_[i][i] > 0 ? 1 / (lower_[i][i] * lower_[i][i]) : 0;
  }
  /// Of the variables that were kept.
  double log_determinant() const;

  /// In place: b becomes L⁻¹ b. For covariances with the variables, the squared norm of that is
  /// the variance that they explain.
  void whiten(double* b) const { whiten(b, 0, size()); }
  /// The same for each row, in much less time.
  void whiten_rows(Matrix& rows) const { whiten_rows(rows, 0, rows.rows(), size()); }
  /// In place: b becomes A⁻¹ b.
  void solve(double* b) const;
  void invert(Matrix& inverse) const;

 private:
  // Of these entries, when the earlier ones are done.
  void whiten(double* b, std::size_t first, std::size_t end) const {
    for (std::size_t i = first; i < end; ++i) b[i] = (b[i] - dot(lower_[i], b, i)) * lower_[i][i];
  }
  // The first `count` entries of these rows.
  void whiten_rows(Matrix& rows, std::size_t first, std::size_t end, std::size_t count) const;
  void factor_in_place();

  Matrix lower_;  // the diagonal holds reciprocals, and 0 for a dropped variable
  std::size_t rank_ = 0;
};

}  // namespace sepset
