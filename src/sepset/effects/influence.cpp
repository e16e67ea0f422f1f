#include "sepset/effects/influence.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sepset {
namespace {

// Waves at frequency f carry about 1 - f² ρ / (1 - ρ)² of the variance, at autocorrelation ρ.
std::size_t cosine_waves_for(const Values& parts) {
  constexpr double kTwentiethLost = 0.12;
  const auto rows = static_cast<double>(parts.size());
  const std::span<const double> all(parts);
  const double lingering = sum_of_products(all.first(all.size() - 1), all.subspan(1)) /
                           std::max(sum_of_products(all, all), 1e-300);
  const double rho = std::clamp(lingering, 0.01, 1.0);
  const double waves =
      std::min(0.4 * std::cbrt(rows * rows), kTwentiethLost * rows * (1 - rho) / std::sqrt(rho));
  return static_cast<std::size_t>(std::clamp(waves, 3.0, 100.0));
}

// Uncorrelated terms, whose squares add up to the variance.
Values error_terms(const Values& parts, const Sampling& sampling, std::size_t waves) {
  if (sampling.dependence != RowDependence::series) {
    Values sums(sampling.units());
    for (std::size_t u = 0; u < sums.size(); ++u) {
      for (std::size_t r = sampling.start(u); r < sampling.start(u + 1); ++r) sums[u] += parts[r];
    }
    return sums;
  }
  constexpr std::size_t kMostStretches = 4000;  // the waves are all but level within each
  Values stretches(std::min(parts.size(), kMostStretches));
  for (std::size_t r = 0; r < parts.size(); ++r)
    stretches[r * stretches.size() / parts.size()] += parts[r];
  const double step = std::numbers::pi / static_cast<double>(stretches.size());
  Values terms(waves);
  for (std::size_t j = 0; j < waves; ++j) {
    for (std::size_t t = 0; t < stretches.size(); ++t) {
      terms[j] += stretches[t] *
                  std::cos(step * static_cast<double>(j + 1) * (static_cast<double>(t) + 0.5));
    }
    terms[j] *= std::sqrt(2 / static_cast<double>(waves));
  }
  return terms;
}

}  // namespace

double Sampling::mean(std::span<const double> values) const {
  return sum_of_products(values, weight) / static_cast<double>(rows());
}

Values Sampling::group_means(const Values& values) const {
  Values means(rows());
  for (std::size_t u = 0; u < units(); ++u) {
    double sum = 0;
    double total = 0;
    for (std::size_t r = start(u); r < start(u + 1); ++r) {
      sum += weight[r] * values[r];
      total += weight[r];
    }
    for (std::size_t r = start(u); r < start(u + 1); ++r) means[r] = sum / total;
  }
  return means;
}

void Influence::depend_on(const Influence& other, double derivative) {
  parts.resize(other.parts.size());
  add_multiple(parts, derivative, other.parts);
  df = std::min(df, other.df);
}

double critical_value(double df) {
  df = std::clamp(df, 1.0, 1e7);
  double rest = 0;
  const double share = boost::math::ibeta_inv(df / 2, 0.5, 0.05, &rest);
  return std::sqrt(df * rest / share);
}

Interval interval_of(const Influence& estimate, const Sampling& sampling) {
  const bool is_series = sampling.dependence == RowDependence::series;
  const std::size_t waves = is_series ? cosine_waves_for(estimate.parts) : 0;
  const Values terms = error_terms(estimate.parts, sampling, waves);
  // A regression on the past fits the slowest waves too well, so independent rows set a floor.
  const double least = is_series ? sum_of_products(estimate.parts, estimate.parts) : 0;
  const double se = std::sqrt(std::max(sum_of_products(terms, terms), least));
  const double df = is_series ? std::min(estimate.df, static_cast<double>(waves)) : estimate.df;
  const double margin = critical_value(df) * se;
  return {estimate.value, se, estimate.value - margin, estimate.value + margin, df};
}

Interval ratio_interval(const Influence& above, const Influence& below, const Sampling& sampling) {
  Influence ratio{above.value / below.value};
  ratio.depend_on(above, 1 / below.value);
  ratio.depend_on(below, -ratio.value / below.value);
  Interval interval = interval_of(ratio, sampling);
  const auto waves = static_cast<std::size_t>(std::clamp(interval.df, 3.0, 100.0));
  const Values own = error_terms(ratio.parts, sampling, waves);
  Values relative = error_terms(below.parts, sampling, waves);
  for (double& term : relative) term /= below.value;
  // The distances d from the estimate with d² <= t² |own - d * relative|².
  const double t2 = std::pow(critical_value(interval.df), 2);
  const double a = 1 - t2 * sum_of_products(relative, relative);
  const double b = t2 * sum_of_products(own, relative);
  const double root = std::sqrt(b * b + a * t2 * sum_of_products(own, own));
  constexpr double kUnbounded = std::numeric_limits<double>::infinity();
  interval.lower = a > 0 ? ratio.value - (b + root) / a : -kUnbounded;
  interval.upper = a > 0 ? ratio.value - (b - root) / a : kUnbounded;
  return interval;
}

}  // namespace sepset
