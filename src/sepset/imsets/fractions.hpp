// Whole numbers from a solver's floating-point answer, by continued fractions.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sepset {

/// Reads the numbers as fractions, and multiplies them by their common denominator. This is a
/// guess, which the caller must check.
std::vector<std::int64_t> clear_denominators(std::span<const double> numbers);

}  // namespace sepset
