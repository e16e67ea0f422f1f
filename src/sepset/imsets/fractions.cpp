#include "sepset/imsets/fractions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sepset {
namespace {

constexpr double kLargestDenominator = 1e9;

/// The first denominator in the number's continued fraction that makes it nearly whole.
double denominator_of(double number) {
  constexpr double kTolerance = 1e-6;
  double before = 0;
  double denominator = 1;
  double rest = number - std::floor(number);
  while (std::abs(std::remainder(number * denominator, 1)) > kTolerance &&
         denominator < kLargestDenominator && rest > 0) {
    const double term = std::floor(1 / rest);
    rest = 1 / rest - term;
    before = std::exchange(denominator, term * denominator + before);
  }
  return denominator;
}

}  // namespace

std::vector<std::int64_t> clear_denominators(std::span<const double> numbers) {
  double scale = 1;
  for (const double number : numbers) {
    scale = std::min(scale * denominator_of(number * scale), kLargestDenominator);
  }
  std::vector<std::int64_t> whole;
  whole.reserve(numbers.size());
  for (const double number : numbers) whole.push_back(std::llround(number * scale));
  return whole;
}

}  // namespace sepset
