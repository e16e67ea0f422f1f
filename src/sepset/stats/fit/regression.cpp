#include "sepset/stats/fit/regression.hpp"

#include <cmath>
#include <numbers>

#include "sepset/stats/common/logistic.hpp"
#include "sepset/stats/fit/sampling_units.hpp"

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
  Design(const Dataset& data, Nodes parents)
      : rows(data.rows), units(data), weights(data.row_facts.weight) {
    weights.resize(rows, 1);
    total = std::accumulate(weights.begin(), weights.end(), 0.0);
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
      return product(all[i].values, all[j].values);
    });
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (gram.pivot(i) > 0) kept.push_back(i);
    }
  }

  double product(const std::vector<double>& a, const std::vector<double>& b) const {
    double sum = 0;
    for (std::size_t r = 0; r < rows; ++r) sum += weights[r] * a[r] * b[r];
    return sum;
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
  SamplingUnits units;
  std::vector<double> weights;
  double total = 0;  // of the weights
  std::vector<Predictor> all;
  std::vector<std::size_t> kept;  // those that the earlier ones do not determine
  Cholesky gram;
};

Regression least_squares(const Design& design, const Column& response) {
  const Predictor y = standardized(kNoNode, 0, response.values);
  const double rows = design.total;
  std::vector<double> solution;
  solution.reserve(design.all.size());
  for (const Predictor& one : design.all) solution.push_back(design.product(one.values, y.values));
  design.gram.solve(solution.data());
  std::vector<double> residuals = y.values;
  std::vector<double> values;
  for (std::size_t j = 0; j < design.kept.size(); ++j) {
    values.push_back(solution[design.kept[j]]);
    for (std::size_t r = 0; r < design.rows; ++r) residuals[r] -= values[j] * design.column(j)[r];
  }
  const double share = design.product(residuals, residuals) / rows;
  Matrix inverse;
  design.gram.invert(inverse);
  const std::size_t size = design.kept.size();
  Matrix covariance(size, size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j)
      covariance[i][j] = share * inverse[design.kept[i]][design.kept[j]];
  }

  Regression result;
  result.parameters = size + 1;
  result.effective_parameters = static_cast<double>(result.parameters);
  if (!design.units.are_plain_rows()) {
    const auto add_score = [&](std::size_t r, double weight, double* sums) {
      for (std::size_t j = 0; j < size; ++j)
        sums[j] += weight * residuals[r] / share * design.column(j)[r];
    };
    result.effective_parameters = 1 + design.units.make_robust(covariance, add_score);
  }
  result.coefficients = design.coefficients(
      0, values.data(), [&](std::size_t i, std::size_t j) { return covariance[i][j]; });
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
  return result;
}

std::vector<RegressionCoefficient> logit_coefficients(const Design& design,
                                                      const MultinomialLogit& model,
                                                      const Matrix& inverse) {
  std::vector<double> values(design.kept.size());
  const std::size_t classes = model.coefficients().size() / values.size();
  std::vector<RegressionCoefficient> found;
  for (std::size_t k = 0; k < classes; ++k) {
    for (std::size_t j = 0; j < values.size(); ++j)
      values[j] = model.coefficients()[j * classes + k];
    const auto covariance = [&](std::size_t i, std::size_t j) {
      return inverse[i * classes + k][j * classes + k];
    };
    std::ranges::copy(design.coefficients(static_cast<Level>(k + 1), values.data(), covariance),
                      std::back_inserter(found));
  }
  return found;
}

Regression multinomial_regression(const Design& design, const Column& response,
                                  const Context& context) {
  MultinomialLogit model(
      response, [&] { context.throw_if_stopped(); }, design.weights);
  for (std::size_t j = 1; j < design.kept.size(); ++j)
    model.add_predictor({design.column(j), design.rows});
  const double rows = design.total;
  model.maximize(kNearPromise * rows, kMostLogisticSteps);
  const std::vector<RegressionCoefficient> near =
      logit_coefficients(design, model, model.covariance());

  Regression result;
  result.converged = model.maximize(kFinalPromise * rows, kMostLogisticSteps);
  result.parameters = model.coefficients().size();
  result.effective_parameters = static_cast<double>(result.parameters);
  Matrix covariance = model.covariance();
  const std::vector<RegressionCoefficient> last = logit_coefficients(design, model, covariance);
  if (!design.units.are_plain_rows() && !std::isnan(covariance[0][0])) {
    const std::size_t classes = response.levels.size() - 1;
    const auto add_score = [&](std::size_t r, double weight, double* sums) {
      for (std::size_t c = 0; c < result.parameters; ++c)
        sums[c] += weight * model.residual(c % classes, r) * design.column(c / classes)[r];
    };
    result.effective_parameters = design.units.make_robust(covariance, add_score);
  }
  result.coefficients = logit_coefficients(design, model, covariance);
  for (std::size_t i = 0; i < near.size(); ++i) {
    RegressionCoefficient& one = result.coefficients[i];
    if (one.status == CoefficientStatus::collinear ||
        last[i].standard_error < kSeparatedGrowth * near[i].standard_error)
      continue;
    one.status = CoefficientStatus::separated;
    one.value = one.standard_error = NAN;
  }
  result.log_likelihood = model.log_likelihood();
  return result;
}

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
  Regression result = column.is_categorical() ? multinomial_regression(design, column, context)
                                              : least_squares(design, column);
  result.response = response;
  return result;
}

}  // namespace sepset
