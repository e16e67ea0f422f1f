#include "sepset/effects/least_squares.hpp"

#include <cmath>

#include "sepset/kernels/matrix.hpp"

namespace sepset {
namespace {

// Satterthwaite's degrees of freedom for a sum of squares, from the covariances of its terms.
class SquaresTally {
 public:
  SquaresTally(std::size_t rank, std::size_t units)
      : overlaps_(units <= kMostOverlapping ? rank : 0, rank) {}

  // A term has the variance `square`, less that of its part `fitted` in the span of the columns.
  void add(double square, const Values& fitted, double weight) {
    const double lost = sum_of_products(fitted, fitted);
    const double variance = square - lost;
    sum_ += variance;
    squares_ += variance * variance - (overlaps_.rows() > 0 ? lost * lost : 0);
    weighted_sum_ += weight * variance;
    weighted_squares_ += weight * weight * variance * variance;
    for (std::size_t i = 0; i < overlaps_.rows(); ++i)
      add_multiple({overlaps_[i], fitted.size()}, fitted[i], fitted);
  }

  double expectation() const { return sum_; }

  double df() const {
    double squares = squares_;
    for (std::size_t i = 0; i < overlaps_.rows(); ++i)
      squares += dot(overlaps_[i], overlaps_[i], overlaps_.columns());
    return std::min(sum_ * sum_ / squares, weighted_sum_ * weighted_sum_ / weighted_squares_);
  }

 private:
  static constexpr std::size_t kMostOverlapping = 2000;  // more terms are all but uncorrelated

  Matrix overlaps_;
  double sum_ = 0;
  double squares_ = 0;
  double weighted_sum_ = 0;
  double weighted_squares_ = 0;
};

}  // namespace

LeastSquares::LeastSquares(const Values& weight) : root_weight_(weight) {
  for (double& root : root_weight_) root = std::sqrt(root);
}

Values LeastSquares::weighted(Values values) const {
  for (std::size_t r = 0; r < values.size(); ++r) values[r] *= root_weight_[r];
  return values;
}

// Leaves what the basis does not explain, and returns the coordinates of the rest.
Values LeastSquares::take_out(Values& values) const {
  throw_if_cancelled();
  Values coordinates;
  for (const Values& axis : basis_) {
    coordinates.push_back(sum_of_products(axis, values));
    add_multiple(values, -coordinates.back(), axis);
  }
  return coordinates;
}

bool LeastSquares::add(const Values& column) {
  constexpr double kLeastNewShare = 1e-12;
  Values rest = weighted(column);
  const double before = sum_of_products(rest, rest);
  Values coordinates = take_out(rest);
  const double after = sum_of_products(rest, rest);
  ++columns_;
  if (!(after > kLeastNewShare * before)) return false;
  coordinates.push_back(std::sqrt(after));
  for (double& value : rest) value /= coordinates.back();
  basis_.push_back(std::move(rest));
  triangle_.push_back(std::move(coordinates));
  kept_.push_back(columns_ - 1);
  return true;
}

Values LeastSquares::coefficients(const Values& response) const {
  Values rest = weighted(response);
  Values coordinates = take_out(rest);
  Values all(columns_);
  for (std::size_t j = rank(); j-- > 0;) {
    const double value = all[kept_[j]] = coordinates[j] / triangle_[j][j];
    for (std::size_t i = 0; i < j; ++i) coordinates[i] -= value * triangle_[j][i];
  }
  return all;
}

Values LeastSquares::residuals(const Values& response) const {
  Values rest = weighted(response);
  take_out(rest);
  for (std::size_t r = 0; r < rest.size(); ++r) rest[r] /= root_weight_[r];
  return rest;
}

Values LeastSquares::leverages() const {
  Values sums(root_weight_.size());
  for (const Values& axis : basis_) {
    for (std::size_t r = 0; r < sums.size(); ++r) sums[r] += axis[r] * axis[r];
  }
  return sums;
}

// (I - H)^(-1/2) times the rows' loadings, for the block H of the hat matrix that these rows have.
// The binomial series for it is cut off, which also bounds it where the rows are fitted exactly.
Values LeastSquares::corrected_loadings(const Values& direction, std::size_t first,
                                        std::size_t last) const {
  constexpr int kMostPowers = 100;
  const std::size_t count = last - first;
  const auto rows_of = [&](std::size_t j) { return std::span(basis_[j]).subspan(first, count); };
  Values term(count);
  for (std::size_t j = 0; j < rank(); ++j) add_multiple(term, direction[j], rows_of(j));
  if (count == 1) {
    double leverage = 0;
    for (const Values& axis : basis_) leverage += axis[first] * axis[first];
    return {term[0] / std::sqrt(std::max(1 - leverage, 1e-4))};
  }
  Values sum = term;
  const double negligible = 1e-16 * sum_of_products(term, term);
  for (int k = 1; k <= kMostPowers && sum_of_products(term, term) > negligible; ++k) {
    Values next(count);
    for (std::size_t j = 0; j < rank(); ++j)
      add_multiple(next, (1 - 0.5 / k) * sum_of_products(rows_of(j), term), rows_of(j));
    term = std::move(next);
    add_multiple(sum, 1, term);
  }
  return sum;
}

Influence LeastSquares::influence(const Values& derivatives, const Values& residuals,
                                  const Sampling& sampling) const {
  Values direction(rank());
  for (std::size_t j = 0; j < rank(); ++j) {
    direction[j] =
        (derivatives[kept_[j]] - dot(triangle_[j].data(), direction.data(), j)) / triangle_[j][j];
  }
  Influence found{0, weighted(residuals)};
  SquaresTally tally(rank(), sampling.units());
  Values fitted(rank());
  for (std::size_t u = 0; u < sampling.units(); ++u) {
    if (u % 1024 == 0) throw_if_cancelled();
    const std::size_t first = sampling.start(u);
    const Values loadings = corrected_loadings(direction, first, sampling.start(u + 1));
    double weight = 0;
    for (std::size_t i = 0; i < loadings.size(); ++i) {
      found.parts[first + i] *= loadings[i];
      weight += sampling.weight[first + i] / static_cast<double>(loadings.size());
    }
    for (std::size_t j = 0; j < rank(); ++j)
      fitted[j] = dot(&basis_[j][first], loadings.data(), loadings.size());
    tally.add(sum_of_products(loadings, loadings), fitted, weight);
  }
  // Rows that are fitted exactly show no error, so the others stand in for them.
  const double shown = tally.expectation() / sum_of_products(direction, direction);
  if (shown > 1e-3) {
    for (double& part : found.parts) part /= std::sqrt(shown);
  }
  found.df = shown > 1e-3 ? tally.df() : 0;
  return found;
}

}  // namespace sepset
