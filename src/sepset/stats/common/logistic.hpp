// Multinomial logistic regression by Newton's method, each step halved until it improves. If the
// predictors separate some levels, the iterations converge to the likelihood's supremum.
//
// Cost: O(rows * c² + c³) an iteration, for c coefficients.
#pragma once

#include <functional>
#include <optional>

#include "sepset/data/dataset.hpp"
#include "sepset/kernels/matrix.hpp"

namespace sepset {

class MultinomialLogit {
 public:
  /// Starts with an intercept alone. The response must be complete, and outlive this. `poll` is
  /// called often, and may throw. With `weights`, each row counts so many times.
  explicit MultinomialLogit(const Column& response, std::function<void()> poll = {},
                            std::span<const double> weights = {});

  /// Its coefficients start at zero. It should be of about unit size, and no linear function of the
  /// earlier predictors.
  void add_predictor(std::span<const double> values);

  /// Goes on from the present coefficients. Returns whether a step came to promise less than
  /// `tolerance`, in twice the log-likelihood.
  bool maximize(double tolerance, int most_steps);

  double log_likelihood() const { return log_likelihood_; }
  /// Entry j * (levels - 1) + k is that of predictor j for level k + 1, against level 0. The
  /// intercept is predictor 0.
  const std::vector<double>& coefficients() const { return coefficients_; }
  /// The inverse of their information, or NaN throughout if it has none.
  Matrix covariance() const;
  /// Whether the row has level k + 1, less its fitted chance of that.
  double residual(std::size_t k, std::size_t row) const {
    return (codes_[row] == k + 1 ? 1 : 0) - chances_[k][row];
  }

 private:
  double evaluate(const std::vector<double>& coefficients);
  std::vector<double> gradient() const;
  Matrix information() const;
  bool move(const std::vector<double>& step);
  const double* predictor(std::size_t j) const { return &predictors_[j * length_]; }

  const std::vector<Level>& codes_;
  std::function<void()> poll_;
  std::size_t classes_;          // the levels after the first
  std::size_t length_;           // the rows, padded
  std::vector<double> weights_;  // padded with zeros
  std::size_t width_ = 0;
  std::vector<double> predictors_;  // padded with zeros to a multiple of four predictors
  std::vector<double> coefficients_;
  Matrix chances_;  // by class and row, at the coefficients last evaluated
  double log_likelihood_ = 0;
};

/// The log-likelihood that a complete category gains by the last `added` predictors. None may be
/// constant. Returns nullopt if there are more than 200 coefficients, or fewer than two rows to
/// each.
std::optional<double> logistic_gain(const Column& response,
                                    std::span<const std::span<const double>> predictors,
                                    std::size_t added);

}  // namespace sepset
