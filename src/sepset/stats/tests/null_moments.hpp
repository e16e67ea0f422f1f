// The mean and variance of G² in one table whose rows and columns are independent, given its
// margins.
//
// G² is a sum over cells of 2 (n ln(n / E) - (n - E)), and each count n is hypergeometric, so the
// mean is exact. For the variance, each cell's term is split into a line in n and a rest. The lines
// add up to a linear permutation statistic, whose variance is exact (Hoeffding 1951). The rests
// covary as the squares of Gaussian counts with these margins would. That is exact for large
// counts, and in the limit of many rare levels.
//
// Cost: up to about 50 terms for each distinct pair of a row's and a column's total.
#pragma once

#include <cstdint>
#include <span>

namespace sepset {

struct NullMoments {
  double mean = 0;
  double variance = 0;
};

/// The totals are positive, and get sorted.
NullMoments null_moments_of_g2(std::span<std::uint32_t> row_totals,
                               std::span<std::uint32_t> column_totals);

}  // namespace sepset
