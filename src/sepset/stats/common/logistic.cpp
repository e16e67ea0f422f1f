#include "sepset/stats/common/logistic.hpp"

#include <cmath>

#include "sepset/kernels/kernels.hpp"
#include "sepset/kernels/matrix.hpp"

namespace sepset {
namespace {

// Coefficient j * classes + k is that of predictor j for level k + 1, against level 0.
class Logistic {
 public:
  Logistic(const Column& response, std::span<const std::span<const double>> predictors)
      : codes_(response.codes),
        classes_(response.levels.size() - 1),
        length_(kernels::padded(codes_.size())),
        x_((predictors.size() + 4) / 4 * 4, length_),
        chances_(classes_, length_) {
    std::fill_n(x_[0], codes_.size(), 1.0);
    for (std::size_t j = 0; j < predictors.size(); ++j) {
      const auto [low, high] = std::minmax_element(predictors[j].begin(), predictors[j].end());
      for (std::size_t r = 0; r < codes_.size(); ++r)
        x_[j + 1][r] = (predictors[j][r] - *low) / (*high - *low);
    }
  }

  // The highest log-likelihood with the first `count` predictors, starting from the last fit.
  double fit(std::size_t count) {
    constexpr int kMostSteps = 30;
    used_ = count + 1;
    coefficients_.resize(used_ * classes_);
    double best = evaluate(coefficients_);
    for (int iteration = 0; iteration < kMostSteps; ++iteration) {
      const std::vector<double> step = newton_step();
      std::vector<double> trial = coefficients_;
      double reached = -INFINITY;
      for (double length = 1; !(reached >= best) && length > 1e-6; length /= 2) {
        for (std::size_t c = 0; c < trial.size(); ++c)
          trial[c] = coefficients_[c] + length * step[c];
        reached = evaluate(trial);
      }
      if (!(reached >= best)) break;
      coefficients_ = trial;
      const double rise = reached - best;
      best = reached;
      if (rise < 1e-4) break;
    }
    return best;
  }

 private:
  double evaluate(const std::vector<double>& coefficients) {
    chances_.zero(classes_, length_);
    for (std::size_t c = 0; c < coefficients.size(); ++c) {
      double* __restrict sums = chances_[c % classes_];
      const double* __restrict x = x_[c / classes_];
#pragma omp simd
      for (std::size_t r = 0; r < length_; ++r) sums[r] += coefficients[c] * x[r];
    }
    double likelihood = 0;
    for (std::size_t r = 0; r < codes_.size(); ++r) {
      if (codes_[r] > 0) likelihood += chances_[codes_[r] - 1][r];
      double total = 1;
      for (std::size_t k = 0; k < classes_; ++k) total += chances_[k][r] = std::exp(chances_[k][r]);
      for (std::size_t k = 0; k < classes_; ++k) chances_[k][r] /= total;
      likelihood -= std::log(total);
    }
    return likelihood;
  }

  std::vector<double> newton_step() const {
    std::vector<double> gradient(coefficients_.size());
    Matrix information(gradient.size(), gradient.size());
    Matrix weighted(x_.rows(), length_);
    Matrix block;
    const std::size_t size = (used_ + 3) / 4 * 4;
    for (std::size_t k = 0; k < classes_; ++k) {
      for (std::size_t j = 0; j < used_; ++j) {
        for (std::size_t r = 0; r < codes_.size(); ++r) {
          gradient[j * classes_ + k] += x_[j][r] * ((codes_[r] == k + 1 ? 1 : 0) - chances_[k][r]);
        }
      }
      for (std::size_t l = 0; l <= k; ++l) {
        const double same = k == l ? 1 : 0;
        for (std::size_t j = 0; j < used_; ++j) {
#pragma omp simd
          for (std::size_t r = 0; r < length_; ++r)
            weighted[j][r] = x_[j][r] * chances_[k][r] * (same - chances_[l][r]);
        }
        block.zero(size, size);
        kernels::active()->add_dot_products(weighted[0], size, x_[0], size, length_, block[0],
                                            size);
        for (std::size_t i = 0; i < used_; ++i) {
          for (std::size_t j = 0; j < used_; ++j) {
            information[i * classes_ + k][j * classes_ + l] =
                information[j * classes_ + l][i * classes_ + k] = block[i][j];
          }
        }
      }
    }
    Cholesky factor;
    factor.factor(information);
    factor.solve(gradient.data());
    return gradient;
  }

  const std::vector<Level>& codes_;
  std::size_t classes_;
  std::size_t length_;
  std::size_t used_ = 0;
  Matrix x_;  // the intercept, then the predictors, scaled to lie from 0 to 1
  Matrix chances_;
  std::vector<double> coefficients_;
};

}  // namespace

std::optional<double> logistic_gain(const Column& response,
                                    std::span<const std::span<const double>> predictors,
                                    std::size_t added) {
  constexpr std::size_t kMostCoefficients = 200;
  const std::size_t coefficients = (predictors.size() + 1) * (response.levels.size() - 1);
  if (coefficients > std::min(kMostCoefficients, response.codes.size() / 2)) return std::nullopt;
  Logistic model(response, predictors);
  const double without = model.fit(predictors.size() - added);
  return std::max(model.fit(predictors.size()) - without, 0.0);
}

}  // namespace sepset
