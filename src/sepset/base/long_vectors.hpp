// Arithmetic on long vectors of equal length, in loops that the compiler vectorizes.
#pragma once

#include <span>

namespace sepset {

double sum_of_products(std::span<const double> a, std::span<const double> b);

/// target += factor * source. The two must not overlap.
void add_multiple(std::span<double> target, double factor, std::span<const double> source);

}  // namespace sepset
