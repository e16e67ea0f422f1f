// A dataset from a covariance or correlation matrix that the user gives in place of rows. The check
// is one Cholesky factorisation, cubic in the variables.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sepset/data/summary.hpp"

namespace sepset {

struct GivenCovariance {
  std::vector<std::string> names;  ///< In the user's order.
  std::size_t rows = 0;            ///< The sample size.
  std::vector<double> entries;     ///< Full, row after row.
  /// For each entry, the most that printing can have changed it. Empty if it was never printed.
  std::vector<double> rounding;
};

/// Throws unless the matrix is finite, symmetric and positive semidefinite, up to its rounding.
LoadedData make_dataset(const GivenCovariance& given);

}  // namespace sepset
