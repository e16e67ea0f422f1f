// The correlation matrix of numeric variables, computed once: O(rows * n²) time, n² doubles.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/kernels/matrix.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

/// The limit on the columns of one matrix, which then takes 7.2 GB.
inline constexpr std::size_t kMostCorrelated = 30'000;

struct Correlations {
  /// A constant variable has zeros, on the diagonal too.
  Matrix matrix;
  std::vector<double> deviations;  ///< With the divisor rows - 1.
  std::size_t rows = 0;

  const double* operator[](std::size_t i) const { return matrix[i]; }
};

/// Of columns of equal length. One with a NaN is treated as constant.
Correlations correlations(std::span<const std::span<const double>> columns, const Context& context);

/// The same on some of the rows, on one thread.
Correlations correlations_on_rows(std::span<const std::span<const double>> columns,
                                  std::span<const std::uint32_t> rows);

/// Of all variables, by node. Incomplete ones are treated as constant.
Correlations correlations(const Dataset& data, const Context& context);

/// Of some variables, in the order given, on the rows that have them all.
Correlations correlations_on_shared_rows(const Dataset& data, Nodes nodes);

}  // namespace sepset
