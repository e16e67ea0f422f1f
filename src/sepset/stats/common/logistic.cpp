#include "sepset/stats/common/logistic.hpp"

#include <cmath>

#include "sepset/kernels/kernels.hpp"
#include "sepset/stats/common/stiff_solver.hpp"

namespace sepset {

MultinomialLogit::MultinomialLogit(const Column& response, std::function<void()> poll,
                                   std::span<const double> weights)
    : codes_(response.codes),
      poll_(std::move(poll)),
      classes_(response.levels.size() - 1),
      length_(kernels::padded(codes_.size())),
      weights_(length_) {
  for (std::size_t r = 0; r < codes_.size(); ++r) weights_[r] = weights.empty() ? 1 : weights[r];
  add_predictor(std::vector(codes_.size(), 1.0));
  log_likelihood_ = evaluate(coefficients_);
}

void MultinomialLogit::add_predictor(std::span<const double> values) {
  predictors_.resize((width_ / 4 + 1) * 4 * length_);
  std::ranges::copy(values, &predictors_[width_ * length_]);
  coefficients_.resize(++width_ * classes_);
}

bool MultinomialLogit::maximize(double tolerance, int most_steps) {
  for (int iteration = 0; iteration < most_steps; ++iteration) {
    const StiffSolver solve = factor_stiff(information(), Definite::surely);
    if (!solve) return false;
    const std::vector<double> slopes = gradient();
    std::vector<double> step = slopes;
    solve(step.data());
    const double promise = dot(step.data(), slopes.data(), slopes.size());
    const bool moved = move(step);
    if (promise < tolerance) return true;
    if (!moved) return promise < 1000 * tolerance;  // rounding hides the rest
  }
  return false;
}

Matrix MultinomialLogit::covariance() const {
  const std::size_t size = coefficients_.size();
  Matrix inverse(size, size);
  const StiffSolver solve = factor_stiff(information(), Definite::surely);
  if (!solve) std::fill_n(inverse[0], size * size, NAN);
  for (std::size_t c = 0; solve && c < size; ++c) {
    inverse[c][c] = 1;
    solve(inverse[c]);
  }
  return inverse;
}

double MultinomialLogit::evaluate(const std::vector<double>& coefficients) {
  chances_.zero(classes_, length_);
  for (std::size_t c = 0; c < coefficients.size(); ++c) {
    double* __restrict sums = chances_[c % classes_];
    const double* __restrict x = predictor(c / classes_);
#pragma omp simd
    for (std::size_t r = 0; r < length_; ++r) sums[r] += coefficients[c] * x[r];
  }
  double likelihood = 0;
  for (std::size_t r = 0; r < codes_.size(); ++r) {
    double top = 0;  // keeps the powers in range
    for (std::size_t k = 0; k < classes_; ++k) top = std::max(top, chances_[k][r]);
    const auto power = [top](double logit) { return logit == top ? 1 : std::exp(logit - top); };
    const double own = (codes_[r] > 0 ? chances_[codes_[r] - 1][r] : 0) - top;
    double total = power(0);
    for (std::size_t k = 0; k < classes_; ++k) total += chances_[k][r] = power(chances_[k][r]);
    for (std::size_t k = 0; k < classes_; ++k) chances_[k][r] /= total;
    likelihood += weights_[r] * (own - std::log(total));
  }
  return likelihood;
}

std::vector<double> MultinomialLogit::gradient() const {
  std::vector<double> sums(coefficients_.size());
  std::vector<double> residuals(codes_.size());
  for (std::size_t k = 0; k < classes_; ++k) {
    for (std::size_t r = 0; r < codes_.size(); ++r) residuals[r] = weights_[r] * residual(k, r);
    for (std::size_t j = 0; j < width_; ++j)
      sums[j * classes_ + k] = dot(predictor(j), residuals.data(), residuals.size());
  }
  return sums;
}

// The lower triangle.
Matrix MultinomialLogit::information() const {
  Matrix lower(coefficients_.size(), coefficients_.size());
  Matrix weighted(4, length_);
  Matrix block;
  for (std::size_t first = 0; first < width_; first += 4) {
    const std::size_t count = std::min<std::size_t>(4, width_ - first);
    for (std::size_t k = 0; k < classes_; ++k) {
      if (poll_) poll_();
      for (std::size_t l = 0; l <= k; ++l) {
        const double same = k == l ? 1 : 0;
        for (std::size_t i = 0; i < count; ++i) {
          const double* x = predictor(first + i);
#pragma omp simd
          for (std::size_t r = 0; r < length_; ++r)
            weighted[i][r] = weights_[r] * x[r] * chances_[k][r] * (same - chances_[l][r]);
        }
        block.zero(4, first + 4);
        kernels::active()->add_dot_products(weighted[0], 4, predictor(0), first + 4, length_,
                                            block[0], first + 4);
        for (std::size_t i = first; i < first + count; ++i) {
          for (std::size_t j = 0; j <= i; ++j) {
            lower[i * classes_ + k][j * classes_ + l] = block[i - first][j];
            if (j < i) lower[i * classes_ + l][j * classes_ + k] = block[i - first][j];
          }
        }
      }
    }
  }
  return lower;
}

// Halves the step until it improves.
bool MultinomialLogit::move(const std::vector<double>& step) {
  std::vector<double> trial(step.size());
  for (int halvings = 0; halvings < 30; ++halvings) {
    for (std::size_t c = 0; c < trial.size(); ++c)
      trial[c] = coefficients_[c] + std::ldexp(step[c], -halvings);
    if (const double reached = evaluate(trial); reached >= log_likelihood_) {
      coefficients_ = std::move(trial);
      log_likelihood_ = reached;
      return true;
    }
  }
  evaluate(coefficients_);
  return false;
}

std::optional<double> logistic_gain(const Column& response,
                                    std::span<const std::span<const double>> predictors,
                                    std::size_t added) {
  constexpr std::size_t kMostCoefficients = 200;
  constexpr double kTolerance = 2e-4;
  constexpr int kMostSteps = 30;
  const std::size_t coefficients = (predictors.size() + 1) * (response.levels.size() - 1);
  if (coefficients > std::min(kMostCoefficients, response.codes.size() / 2)) return std::nullopt;
  MultinomialLogit model(response);
  const auto fit_with = [&](std::span<const std::span<const double>> further) {
    for (const std::span<const double> values : further) {
      const auto [low, high] = std::ranges::minmax(values);
      std::vector<double> scaled(values.begin(), values.end());
      for (double& value : scaled) value = (value - low) / (high - low);
      model.add_predictor(scaled);
    }
    model.maximize(kTolerance, kMostSteps);
    return model.log_likelihood();
  };
  const double without = fit_with(predictors.first(predictors.size() - added));
  return fit_with(predictors.last(added)) - without;
}

}  // namespace sepset
