#include "sepset/stats/additive/additive_test.hpp"

#include "sepset/data/transform.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/tests/wide_table.hpp"

namespace sepset {
namespace {

constexpr double kShareOfEachCurve = 0.1;
constexpr double kBeyondDoubt = 300;  // a statistic, for each degree of freedom
constexpr double kFewestRowsForCurves = 50;

// The sampled rows that a test uses. Every column is multiplied by `roots`.
struct UsedRows {
  Values roots;  // of the weights, and 0 for a row that is not used
  double count;
  bool is_all_ones;
  double effect_of_weights;
};

UsedRows used_rows(const Design& design, const Rows& skipped) {
  const bool is_weighted = !design.sample_roots().empty();
  Values roots = is_weighted ? design.sample_roots() : Values(design.sample(0).size(), 1);
  for (const std::uint32_t r : skipped) roots[r] = 0;
  const auto count = static_cast<double>(roots.size() - skipped.size());
  double fourth = count;
  if (is_weighted) {
    const double scale = std::sqrt(count / sum_of_products(roots, roots));
    fourth = 0;
    for (double& root : roots) {
      root *= scale;
      fourth += std::pow(root * root, 2);
    }
  }
  return {std::move(roots), count, !is_weighted && skipped.empty(), fourth / count};
}

void multiply_by_roots(Values& column, const UsedRows& used) {
  if (!used.is_all_ones)
    std::ranges::transform(column, used.roots, column.begin(), std::multiplies());
}

// One variable's residuals on the used rows: uncorrelated, and of variance 1.
std::vector<Values> whitened_residuals(const Design& design, const PartialRegression& regression,
                                       Node v, const UsedRows& used) {
  const double rows = used.count;
  std::vector<Values> columns;
  for (const Node column : design[v].response()) {
    Values rest;
    design.sample_residuals(regression, column, rest);
    multiply_by_roots(rest, used);
    if (!used.is_all_ones)
      add_multiple(rest, -sum_of_products(rest, used.roots) / rows, used.roots);
    for (const Values& earlier : columns)
      add_multiple(rest, -sum_of_products(rest, earlier) / rows, earlier);
    const double variance = sum_of_products(rest, rest) / rows;
    if (!(variance > kDetermined)) continue;
    const double scale = 1 / std::sqrt(variance);
    for (double& value : rest) value *= scale;
    columns.push_back(std::move(rest));
  }
  return columns;
}

// For each row, the mean square over the columns.
Values mean_squares(const std::vector<Values>& columns) {
  Values squares(columns[0].size());
  const double share = 1 / static_cast<double>(columns.size());
  for (const Values& column : columns) {
#pragma omp simd
    for (std::size_t r = 0; r < squares.size(); ++r) squares[r] += column[r] * column[r] * share;
  }
  return squares;
}

// By how much the products of two sets of columns vary more than those of independent ones.
double inflation(const Values& squares, const Values& other_squares, const UsedRows& used) {
  return std::max(sum_of_products(squares, other_squares) / used.count / used.effect_of_weights,
                  1.0);
}

// Bounded functions of the residuals, uncorrelated with them and with each other.
std::vector<Values> curves_of(const Values& line, const UsedRows& used) {
  const std::size_t size = line.size();
  const double rows = used.count;
  const double* roots = used.roots.data();
  std::vector<Values> basis{used.roots, line, Values(size), Values(size), Values(size)};
  double* __restrict second = basis[2].data();
  double* __restrict third = basis[3].data();
  double* __restrict fourth = basis[4].data();
#pragma omp simd
  for (std::size_t r = 0; r < size; ++r) {
    const double weight = roots[r] * roots[r];
    const double near = weight / (weight + line[r] * line[r] / 4 + 1e-300);
    second[r] = roots[r] * near;
    third[r] = line[r] * near * near;
    fourth[r] = roots[r] * near * near;
  }
  for (std::size_t k = 2; k < basis.size(); ++k) {
    for (std::size_t j = 0; j < k; ++j)
      add_multiple(basis[k], -sum_of_products(basis[k], basis[j]) / rows, basis[j]);
    const double variance = sum_of_products(basis[k], basis[k]) / rows;
    if (variance < 1e-12) {
      basis.erase(basis.begin() + static_cast<std::ptrdiff_t>(k--));
      continue;
    }
    const double scale = 1 / std::sqrt(variance);
    for (double& value : basis[k]) value *= scale;
  }
  basis.erase(basis.begin(), basis.begin() + 2);
  return basis;
}

// The log p-value of a curve of `line` against the other variable's residuals.
double curve_test(const Values& line, const std::vector<Values>& other, const UsedRows& used,
                  double design_effect) {
  const double rows = used.count * used.effect_of_weights * design_effect;
  const std::vector<Values> curves = curves_of(line, used);
  if (curves.empty()) return 0;
  const Values squares = mean_squares(other);
  double statistic = 0;
  for (const Values& curve : curves) {
    double sum = 0;
    for (const Values& column : other) sum += std::pow(sum_of_products(curve, column), 2) / rows;
    statistic += sum / inflation(mean_squares({curve}), squares, used);
  }
  return log_chi_squared_tail(statistic, static_cast<double>(curves.size() * other.size()));
}

// Whether each varies on the sampled rows that have both. A question that only smokers were asked
// cannot be set against smoking, though the filled holes would seem to.
bool vary_together(const Design& design, Node x, Node y) {
  const Rows holes = design.incomplete_in_sample(std::array{x, y});
  const auto varies = [&](Node column) {
    const Values& values = design.sample(column);
    std::optional<double> first;
    for (std::size_t r = 0, hole = 0; r < values.size(); ++r) {
      if (hole < holes.size() && holes[hole] == r) {
        ++hole;
      } else if (values[r] != first.value_or(values[r])) {
        return true;
      } else {
        first = values[r];
      }
    }
    return false;
  };
  return std::ranges::any_of(design[x].response(), varies) &&
         std::ranges::any_of(design[y].response(), varies);
}

struct Association {
  double trace = 0;  // the sum of the squared canonical correlations
  double df = 0;
};

// Between the first `width` columns and the others.
Association association_in(const Matrix& covariances, std::size_t width) {
  const std::size_t other = covariances.rows() - width;
  Cholesky first;
  Cholesky second;
  first.factor(width, [&](std::size_t i, std::size_t j) { return covariances[i][j]; });
  second.factor(other,
                [&](std::size_t i, std::size_t j) { return covariances[width + i][width + j]; });
  Matrix cross(other, width);
  for (std::size_t j = 0; j < other; ++j) {
    std::copy_n(covariances[width + j], width, cross[j]);
    first.whiten(cross[j]);
  }
  Association association{0, static_cast<double>(first.rank() * second.rank())};
  Values column(other);
  for (std::size_t i = 0; i < width; ++i) {
    for (std::size_t j = 0; j < other; ++j) column[j] = cross[j][i];
    second.whiten(column.data());
    association.trace += sum_of_products(column, column);
  }
  return association;
}

}  // namespace

TestResult AdditiveTest::compare(const PartialRegression& regression, Node x, Node y,
                                 Nodes given) const {
  std::vector<Node> columns(design_[x].response().begin(), design_[x].response().end());
  std::ranges::copy(design_[y].response(), std::back_inserter(columns));
  Matrix covariances;
  regression.partial(columns, covariances);
  const auto [trace, df] = association_in(covariances, design_[x].width);

  std::vector<Node> all{x, y};
  const double both = design_.shared_rows(all);
  all.insert(all.end(), given.begin(), given.end());
  // A row that lacks a given variable says about half as much.
  const double design_effect = design_.allowance().effects.of(x, y);
  const double free_rows =
      std::midpoint(design_.shared_rows(all), both) * design_.allowance().worth -
      static_cast<double>(regression.rank()) - 1;
  TestResult result{.df = df, .rows = static_cast<std::size_t>(both)};
  if (df == 0 || free_rows < static_cast<double>(columns.size()) + 1) return result;
  if (both < static_cast<double>(design_.rows()) && !vary_together(design_, x, y)) return result;
  result.testable = true;
  result.statistic = free_rows * trace / design_effect;
  const double log_line_share = std::log(1 - 2 * kShareOfEachCurve);
  const bool has_light_tails =
      design_[x].response_kurtosis() * design_[y].response_kurtosis() < both / 10;
  if (has_light_tails && result.statistic > kBeyondDoubt * df) {
    result.log_p = log_chi_squared_tail(result.statistic, df) - log_line_share;
    return result;
  }

  // Where hardly a row is complete, the expected values of the given variables have to do.
  const Rows skipped = design_.incomplete_in_sample(
      Nodes(all).first(design_.shared_rows(all) < kFewestRowsForCurves ? 2 : all.size()));
  const UsedRows used = used_rows(design_, skipped);
  const double rows = used.count;
  std::array<std::vector<Values>, 2> rests;
  if (rows > 2)
    rests = {whitened_residuals(design_, regression, x, used),
             whitened_residuals(design_, regression, y, used)};
  const bool has_rests = !rests[0].empty() && !rests[1].empty();
  if (has_rests)
    result.statistic /= inflation(mean_squares(rests[0]), mean_squares(rests[1]), used);
  // The residuals of readings vary more than those of the traits behind them.
  for (std::size_t side = 0; side < 2 && design_.reads_traits(); ++side) {
    const Node v = side == 0 ? x : y;
    if (design_[v].width > 1) continue;
    Values rest;
    design_.sample_residuals(regression, v, rest);
    const std::size_t own = side * design_[x].width;
    result.statistic *= std::min(
        covariances[own][own] * static_cast<double>(rest.size()) / sum_of_products(rest, rest),
        1.0);
  }
  double share = 1;
  double log_curves = 0;
  for (std::size_t side = 0; side < 2 && has_rests && rows >= kFewestRowsForCurves; ++side) {
    if (design_[side == 0 ? x : y].is_labels) continue;
    share -= kShareOfEachCurve;
    log_curves =
        std::min(log_curves, curve_test(rests[side][0], rests[1 - side], used, design_effect));
  }
  // Šidák's form of the weighted minimum, which is uniform where the three are independent.
  const auto adjusted = [](double log_p, double own_share) {
    return log_p < -30 ? log_p - std::log(own_share)
                       : std::log(-std::expm1(std::log1p(-std::min(std::exp(log_p), 1 - 1e-15)) /
                                              own_share));
  };
  result.log_p = std::min(adjusted(log_chi_squared_tail(result.statistic, df), share),
                          adjusted(log_curves, kShareOfEachCurve));
  return result;
}

// A wide table has too many pairs for a pass over the rows each. The survey has screened them for
// curves, so two straight columns that correlate far too little need none.
std::vector<Node> AdditiveTest::decide(Node x, Nodes given, Nodes ys, double log_alpha) const {
  const auto is_straight = [&](Node v) { return design_[v].columns.size() == 1; };
  if (!is_wide_table(design_.size()) || !given.empty() || !is_straight(x))
    return IndependenceTest::decide(x, given, ys, log_alpha);
  const Correlations& correlations = design_.correlations();
  const double faint = std::pow(normal_quantile(std::exp(log_alpha) / 2), 2) * 0.7 /
                       static_cast<double>(correlations.rows);
  const auto is_faint = [&](Node y) {
    return is_straight(y) &&
           std::pow(correlations[design_[x].columns[0]][design_[y].columns[0]], 2) < faint;
  };
  std::vector<Node> independent;
  std::ranges::copy_if(ys, std::back_inserter(independent), [&](Node y) {
    return is_faint(y) || !IndependenceTest::decide(x, given, Nodes(&y, 1), log_alpha).empty();
  });
  return independent;
}

void AdditiveTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  // Curve terms give way where the rows are few for them.
  const double rows = design_.shared_rows(Nodes(&x, 1));
  const auto most = static_cast<std::size_t>(rows / 10 / static_cast<double>(given.size() + 1));
  std::vector<Node> columns;
  for (const Node v : to_set({given.begin(), given.end()})) {
    const Design::Variable& own = design_[v];
    std::copy_n(own.columns.begin(), std::clamp(most, own.width, own.columns.size()),
                std::back_inserter(columns));
  }
  PartialRegression regression;
  regression.fit(design_.correlations(), std::move(columns));
  for (std::size_t i = 0; i < ys.size(); ++i) results[i] = compare(regression, x, ys[i], given);
}

}  // namespace sepset
