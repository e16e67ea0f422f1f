// Working memory for the kernels on covariances, which read and write whole vectors.
#pragma once

#include <algorithm>

#include "sepset/kernels/kernels.hpp"

namespace sepset {

/// Each row starts a cache line. It keeps its memory when reshaped.
class PaddedRows {
 public:
  /// Only the padding is set, to zero. A kernel may read a little past the last row.
  void reshape(std::size_t rows, std::size_t columns) {
    stride_ = kernels::padded(columns);
    const std::size_t needed = rows * stride_ + 2 * kernels::kPadding;
    if (space_.size() < needed) space_.resize(needed);
    first_ = kernels::aligned(space_.data());
    for (std::size_t i = 1; i <= rows && stride_ > 0; ++i)
      std::fill_n((*this)[i] - kernels::kPadding, kernels::kPadding, 0);
  }

  std::size_t stride() const { return stride_; }
  double* operator[](std::size_t row) const { return first_ + row * stride_; }

 private:
  std::vector<double> space_;
  double* first_ = nullptr;
  std::size_t stride_ = 0;
};

}  // namespace sepset
