#include "sepset/stats/additive/negentropy.hpp"

#include <cmath>

#include "sepset/stats/additive/vectors.hpp"

namespace sepset {
namespace {

double even_function(double u) { return 1 / (1 + u * u / 2); }
double odd_function(double u) { return u * even_function(u); }

// Under the normal law: the mean of the even function, and the variance of each that is left once
// the sample's mean and variance are fixed.
struct NormalMoments {
  double even_mean = 0;
  double even_variance = 0;
  double odd_variance = 0;
};

NormalMoments normal_moments() {
  const auto mean_of = [](auto&& function) {
    double sum = 0;
    double mass = 0;
    for (int i = -800; i <= 800; ++i) {
      const double u = i / 100.0;
      sum += std::exp(-u * u / 2) * function(u);
      mass += std::exp(-u * u / 2);
    }
    return sum / mass;
  };
  const double mean = mean_of(even_function);
  const double with_square = mean_of([](double u) { return even_function(u) * (u * u - 1); });
  const double with_line = mean_of([](double u) { return odd_function(u) * u; });
  return {mean, mean_of([&](double u) {
                  return std::pow(even_function(u) - mean, 2);
                }) - with_square * with_square / 2,
          mean_of([](double u) { return std::pow(odd_function(u), 2); }) - with_line * with_line};
}

}  // namespace

double negentropy(std::span<const double> residuals) {
  static const NormalMoments normal = normal_moments();
  const auto count = static_cast<double>(residuals.size());
  const double variance = sum_of_products(residuals, residuals) / count;
  if (!(variance > 1e-8)) return 0;
  const double scale = 1 / std::sqrt(variance);
  const double* x = residuals.data();
  double even = 0;
  double odd = 0;
#pragma omp simd reduction(+ : even, odd) simdlen(8)
  for (std::size_t r = 0; r < residuals.size(); ++r) {
    even += even_function(x[r] * scale);
    odd += odd_function(x[r] * scale);
  }
  return (std::pow(even / count - normal.even_mean, 2) / normal.even_variance +
          std::pow(odd / count, 2) / normal.odd_variance) /
         2;
}

}  // namespace sepset
