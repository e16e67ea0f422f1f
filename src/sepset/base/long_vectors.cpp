#include "sepset/base/long_vectors.hpp"

#include <cmath>

namespace sepset {

double sum_of_products(std::span<const double> a, std::span<const double> b) {
  const double* x = a.data();
  const double* y = b.data();
  double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(8)
  for (std::size_t i = 0; i < a.size(); ++i) sum += x[i] * y[i];
  return sum;
}

void add_multiple(std::span<double> target, double factor, std::span<const double> source) {
  double* __restrict to = target.data();
  const double* __restrict from = source.data();
#pragma omp simd simdlen(4)
  for (std::size_t i = 0; i < target.size(); ++i) to[i] += factor * from[i];
}

Shape shape_of(std::span<const double> values) {
  const double* x = values.data();
  double count = 0;
  double sum = 0;
  double low = INFINITY;
  double high = -INFINITY;
#pragma omp simd reduction(+ : count, sum) reduction(min : low) reduction(max : high)
  for (std::size_t r = 0; r < values.size(); ++r) {
    const bool present = x[r] == x[r];
    count += present ? 1 : 0;
    sum += present ? x[r] * 0x1p-32 : 0;  // scaled, so that the largest doubles can be added
    low = x[r] < low ? x[r] : low;
    high = x[r] > high ? x[r] : high;
  }
  const double reach = high / 2 - low / 2;
  if (!(reach > 0) || !std::isfinite(1 / reach)) return {count, count > 0 ? low : 0};
  const double mean = sum / count * 0x1p32;
  const double scale = 1 / reach;
  double second = 0;
  double third = 0;
  double fourth = 0;
#pragma omp simd reduction(+ : second, third, fourth)
  for (std::size_t r = 0; r < values.size(); ++r) {
    const double d = x[r] == x[r] ? (x[r] - mean) * scale : 0;
    second += d * d;
    third += d * d * d;
    fourth += d * d * d * d;
  }
  const double variance = second / count;
  return {count, mean, std::sqrt(variance) * reach, third / second / std::sqrt(variance),
          fourth / second / variance - 3};
}

}  // namespace sepset
