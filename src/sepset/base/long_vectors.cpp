#include "sepset/base/long_vectors.hpp"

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

}  // namespace sepset
