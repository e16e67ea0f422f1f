#include "sepset/stats/fit/regression.hpp"

#include <cmath>
#include <numbers>

#include "sepset/stats/fit/stiff_solver.hpp"

namespace sepset {
namespace {

// What a Newton step promises, for each row, when the errors are first taken and at the end.
constexpr double kNearPromise = 1e-8;
constexpr double kFinalPromise = 1e-12;
constexpr double kSeparatedGrowth = 3;  // of a standard error between those; it is 1 or about 100
constexpr int kMostLogisticSteps = 200;

// A column with mean 0 and variance 1, or the intercept's column of ones.
struct Predictor {
  Node parent = kNoNode;
  Level level = 0;
  double mean = 0;
  double deviation = 1;
  std::vector<double> values;
};

Predictor standardized(Node parent, Level level, std::vector<double> values) {
  const auto rows = static_cast<double>(values.size());
  double mean = 0;
  for (const double value : values) mean += value / rows;
  double largest = 0;  // keeps the squares in range
  for (double& value : values) largest = std::max(largest, std::abs(value -= mean));
  for (double& value : values) value /= largest;
  const double deviation = std::sqrt(dot(values.data(), values.data(), values.size()) / rows);
  for (double& value : values) value /= deviation;
  return {parent, level, mean, deviation * largest, std::move(values)};
}

struct Design {
  Design(const Dataset& data, Nodes parents) : rows(data.rows) {
    all.push_back({kNoNode, 0, 0, 1, std::vector<double>(rows, 1.0)});
    for (const Node v : parents) {
      const Column& column = data.columns[v];
      if (!column.is_categorical()) all.push_back(standardized(v, 0, column.values));
      for (std::size_t level = 1; level < column.levels.size(); ++level) {
        std::vector<double> indicator(rows);
        for (std::size_t r = 0; r < rows; ++r) indicator[r] = column.codes[r] == level ? 1 : 0;
        all.push_back(standardized(v, static_cast<Level>(level), std::move(indicator)));
      }
    }
    gram.factor(all.size(), [&](std::size_t i, std::size_t j) {
      throw_if_cancelled();
      return dot(all[i].values.data(), all[j].values.data(), rows);
    });
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (gram.pivot(i) > 0) kept.push_back(i);
    }
  }

  const double* column(std::size_t j) const { return all[kept[j]].values.data(); }

  // On the scale of the data, from one equation's values and covariance(i, j) for the kept columns.
  template <class Covariance>
  std::vector<RegressionCoefficient> coefficients(Level level, const double* values,
                                                  Covariance&& covariance) const {
    std::vector<RegressionCoefficient> found;
    found.reserve(all.size());
    for (const Predictor& one : all)
      found.push_back({one.parent, one.level, level, CoefficientStatus::collinear, NAN, NAN});
    std::vector<double> origin = {1};  // where all predictors are 0
    for (std::size_t j = 1; j < kept.size(); ++j)
      origin.push_back(-all[kept[j]].mean / all[kept[j]].deviation);
    double intercept_variance = 0;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      RegressionCoefficient& coefficient = found[kept[i]];
      coefficient.status = CoefficientStatus::estimated;
      coefficient.value = values[i] / all[kept[i]].deviation;
      coefficient.standard_error = std::sqrt(covariance(i, i)) / all[kept[i]].deviation;
      for (std::size_t j = 0; j < kept.size(); ++j)
        intercept_variance += origin[i] * origin[j] * covariance(i, j);
    }
    found[0].value = dot(origin.data(), values, kept.size());
    found[0].standard_error = std::sqrt(intercept_variance);
    return found;
  }

  std::size_t rows;
  std::vector<Predictor> all;
  std::vector<std::size_t> kept;  // those that the earlier ones do not determine
  Cholesky gram;
};

Regression least_squares(const Design& design, const Column& response) {
  const Predictor y = standardized(kNoNode, 0, response.values);
  const auto rows = static_cast<double>(design.rows);
  std::vector<double> solution;
  solution.reserve(design.all.size());
  for (const Predictor& one : design.all)
    solution.push_back(dot(one.values.data(), y.values.data(), design.rows));
  design.gram.solve(solution.data());
  std::vector<double> residuals = y.values;
  std::vector<double> values;
  for (std::size_t j = 0; j < design.kept.size(); ++j) {
    values.push_back(solution[design.kept[j]]);
    for (std::size_t r = 0; r < design.rows; ++r) residuals[r] -= values[j] * design.column(j)[r];
  }
  const double share = dot(residuals.data(), residuals.data(), design.rows) / rows;
  Matrix inverse;
  design.gram.invert(inverse);

  Regression result;
  result.coefficients = design.coefficients(0, values.data(), [&](std::size_t i, std::size_t j) {
    return share * inverse[design.kept[i]][design.kept[j]];
  });
  for (RegressionCoefficient& coefficient : result.coefficients) {
    coefficient.value *= y.deviation;
    coefficient.standard_error *= y.deviation;
  }
  result.coefficients[0].value += y.mean;
  result.variance = share * y.deviation * y.deviation;
  result.log_likelihood =
      share < kDetermined
          ? std::numeric_limits<double>::infinity()
          : -rows * ((1 + std::log(2 * std::numbers::pi * share)) / 2 + std::log(y.deviation));
  result.parameters = design.kept.size() + 1;
  return result;
}

// Coefficient k * width + j is that of column j for level k + 1.
class MultinomialRegression {
 public:
  MultinomialRegression(const Design& design, const Column& response, const Context& context)
      : design_(design),
        codes_(response.codes),
        context_(context),
        classes_(response.levels.size() - 1),
        width_(design.kept.size()),
        values_(classes_ * width_) {}

  Regression fit() {
    Regression result;
    log_likelihood_ = evaluate(values_);
    iterate(kNearPromise);
    const std::vector<RegressionCoefficient> near = coefficients();
    result.converged = iterate(kFinalPromise);
    result.coefficients = coefficients();
    for (std::size_t i = 0; i < near.size(); ++i) {
      RegressionCoefficient& one = result.coefficients[i];
      if (one.status == CoefficientStatus::collinear ||
          one.standard_error < kSeparatedGrowth * near[i].standard_error)
        continue;
      one.status = CoefficientStatus::separated;
      one.value = one.standard_error = NAN;
    }
    result.log_likelihood = log_likelihood_;
    result.parameters = values_.size();
    return result;
  }

 private:
  // Also sets the chances of each level in each row.
  double evaluate(const std::vector<double>& values) {
    chances_.zero(classes_ + 1, design_.rows);
    for (std::size_t c = 0; c < values.size(); ++c) {
      double* sums = chances_[c / width_ + 1];
      const double* x = design_.column(c % width_);
      for (std::size_t r = 0; r < design_.rows; ++r) sums[r] += values[c] * x[r];
    }
    double sum = 0;
    for (std::size_t r = 0; r < design_.rows; ++r) {
      double top = 0;
      for (std::size_t k = 1; k <= classes_; ++k) top = std::max(top, chances_[k][r]);
      const double own = chances_[codes_[r]][r] - top;
      double total = 0;
      for (std::size_t k = 0; k <= classes_; ++k) {
        chances_[k][r] = std::exp(chances_[k][r] - top);
        total += chances_[k][r];
      }
      for (std::size_t k = 0; k <= classes_; ++k) chances_[k][r] /= total;
      sum += own - std::log(total);
    }
    return sum;
  }

  // The lower triangle.
  Matrix information() const {
    Matrix lower(values_.size(), values_.size());
    std::vector<double> weighted(design_.rows);
    for (std::size_t a = 0; a < values_.size(); ++a) {
      context_.throw_if_stopped();
      const std::size_t k = a / width_;
      const double* x = design_.column(a % width_);
      for (std::size_t l = 0; l <= k; ++l) {
        for (std::size_t r = 0; r < design_.rows; ++r)
          weighted[r] = x[r] * chances_[k + 1][r] * ((k == l ? 1 : 0) - chances_[l + 1][r]);
        for (std::size_t j = 0; j < width_ && l * width_ + j <= a; ++j)
          lower[a][l * width_ + j] = dot(weighted.data(), design_.column(j), design_.rows);
      }
    }
    return lower;
  }

  std::vector<double> gradient() const {
    std::vector<double> sums(values_.size());
    for (std::size_t c = 0; c < sums.size(); ++c) {
      const std::size_t level = c / width_ + 1;
      const double* x = design_.column(c % width_);
      for (std::size_t r = 0; r < design_.rows; ++r)
        sums[c] += x[r] * ((codes_[r] == level ? 1 : 0) - chances_[level][r]);
    }
    return sums;
  }

  // Returns whether a step came to promise less than this for each row.
  bool iterate(double share) {
    const double tolerance = share * static_cast<double>(design_.rows);
    for (int iteration = 0; iteration < kMostLogisticSteps; ++iteration) {
      const std::vector<double> slopes = gradient();
      const StiffSolver solve = factor_stiff(information(), Definite::surely);
      if (!solve) return false;
      std::vector<double> step = slopes;
      solve(step.data());
      const double promise = dot(step.data(), slopes.data(), slopes.size());
      const bool moved = move(step.data());
      if (promise < tolerance) return true;
      if (!moved) return promise < 1000 * tolerance;  // rounding hides the rest
    }
    return false;
  }

  // Halves the step until it improves.
  bool move(const double* step) {
    std::vector<double> trial(values_.size());
    for (int halvings = 0; halvings < 30; ++halvings) {
      for (std::size_t c = 0; c < trial.size(); ++c)
        trial[c] = values_[c] + std::ldexp(step[c], -halvings);
      if (const double reached = evaluate(trial); reached >= log_likelihood_) {
        values_ = std::move(trial);
        log_likelihood_ = reached;
        return true;
      }
    }
    evaluate(values_);
    return false;
  }

  std::vector<RegressionCoefficient> coefficients() const {
    Matrix inverse(values_.size(), values_.size());
    const StiffSolver solve = factor_stiff(information(), Definite::surely);
    for (std::size_t c = 0; solve && c < values_.size(); ++c) {
      inverse[c][c] = 1;
      solve(inverse[c]);
    }
    std::vector<RegressionCoefficient> found;
    for (std::size_t k = 0; k < classes_; ++k) {
      const std::size_t first = k * width_;
      const auto covariance = [&](std::size_t i, std::size_t j) {
        return solve ? inverse[first + i][first + j] : NAN;
      };
      std::ranges::copy(
          design_.coefficients(static_cast<Level>(k + 1), &values_[first], covariance),
          std::back_inserter(found));
    }
    return found;
  }

  const Design& design_;
  const std::vector<Level>& codes_;
  const Context& context_;
  std::size_t classes_;
  std::size_t width_;
  std::vector<double> values_;
  double log_likelihood_ = 0;
  Matrix chances_;
};

}  // namespace

bool Regression::is_separated() const {
  return std::ranges::count(coefficients, CoefficientStatus::separated,
                            &RegressionCoefficient::status) > 0;
}

std::size_t count_coefficients(const Dataset& data, Node response, Nodes parents) {
  const auto columns = [&](Node v) {
    return data.is_categorical(v) ? data.columns[v].levels.size() - 1 : 1;
  };
  std::size_t count = 1;
  for (const Node v : parents) count += columns(v);
  return count * columns(response);
}

Regression regress_column(const Dataset& data, Node response, Nodes parents,
                          const Context& context) {
  const Design design(data, parents);
  const Column& column = data.columns[response];
  Regression result = column.is_categorical() ? MultinomialRegression(design, column, context).fit()
                                              : least_squares(design, column);
  result.response = response;
  return result;
}

}  // namespace sepset
