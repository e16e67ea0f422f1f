// Arithmetic on long vectors in loops that the compiler vectorizes.
#pragma once

#include <span>

namespace sepset {

/// Of two vectors of equal length.
double sum_of_products(std::span<const double> a, std::span<const double> b);

/// target += factor * source. The two must not overlap.
void add_multiple(std::span<double> target, double factor, std::span<const double> source);

struct Shape {
  double count = 0;  ///< Of the values that are there.
  double mean = 0;
  double deviation = 0;
  double skewness = 0;
  double kurtosis = 0;  ///< In excess of the normal law's.
};

/// A NaN is a missing value.
Shape shape_of(std::span<const double> values);

}  // namespace sepset
