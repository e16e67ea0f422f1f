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
    add(square, sum_of_products(fitted, fitted), weight);
    for (std::size_t i = 0; i < overlaps_.rows(); ++i)
      add_multiple({overlaps_[i], fitted.size()}, fitted[i], fitted);
  }

  // The square of that part is enough, unless the tally needs overlaps.
  bool needs_overlaps() const { return overlaps_.rows() > 0; }
  void add(double square, double lost, double weight) {
    const double variance = square - lost;
    sum_ += variance;
    squares_ += variance * variance - (overlaps_.rows() > 0 ? lost * lost : 0);
    weighted_sum_ += weight * variance;
    weighted_squares_ += weight * weight * variance * variance;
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

double corrected_loading(double loading, double leverage) {
  return loading / std::sqrt(std::max(1 - leverage, 1e-4));
}

// Many units of one row each take a few long loops.
void weigh_rows(std::span<const Values> basis, const Values& direction, const Values& leverages,
                const Sampling& sampling, Values& parts, SquaresTally& tally) {
  Values loadings(parts.size());
  for (std::size_t j = 0; j < basis.size(); ++j) add_multiple(loadings, direction[j], basis[j]);
  for (std::size_t r = 0; r < parts.size(); ++r) {
    const double loading = corrected_loading(loadings[r], leverages[r]);
    parts[r] *= loading;
    tally.add(loading * loading, loading * loading * leverages[r], sampling.weight[r]);
  }
}

// The basis on the rows of one unit. It is held along its longer side, so that a product with it is
// a few long loops.
class UnitBasis {
 public:
  explicit UnitBasis(std::span<const Values> basis) : basis_(basis) {}

  void move_to(std::size_t first, std::size_t count) {
    const std::size_t rank = basis_.size();
    is_by_rows_ = count < rank;
    lines_.clear();
    if (!is_by_rows_) {
      for (const Values& axis : basis_) lines_.push_back(std::span(axis).subspan(first, count));
    } else {
      rows_.resize(count * rank);
      for (std::size_t j = 0; j < rank; ++j) {
        for (std::size_t i = 0; i < count; ++i) rows_[i * rank + j] = basis_[j][first + i];
      }
      for (std::size_t i = 0; i < count; ++i) lines_.emplace_back(&rows_[i * rank], rank);
    }
    length_ = std::max(count, rank);
  }

  Values coordinates_of(const Values& values) const { return times(values, !is_by_rows_); }

  // (I - H)^(-1/2) times the rows' loadings, for the block H of the hat matrix that these rows
  // have. The binomial series for it is cut off, which also bounds it where the rows are fitted
  // exactly.
  Values corrected_loadings(const Values& direction) const {
    constexpr int kMostPowers = 100;
    Values term = times(direction, is_by_rows_);
    if (term.size() == 1) {
      double leverage = 0;
      for (const auto line : lines_) leverage += sum_of_products(line, line);
      term[0] = corrected_loading(term[0], leverage);
      return term;
    }
    Values sum = term;
    const double negligible = 1e-16 * sum_of_products(term, term);
    for (int k = 1; k <= kMostPowers && sum_of_products(term, term) > negligible; ++k) {
      term = times(coordinates_of(term), is_by_rows_);
      for (double& value : term) value *= 1 - 0.5 / k;
      add_multiple(sum, 1, term);
    }
    return sum;
  }

 private:
  // The product with each line, or else the sum of the lines with these factors.
  Values times(const Values& factors, bool along_lines) const {
    Values product(along_lines ? lines_.size() : length_);
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (along_lines) {
        product[i] = sum_of_products(lines_[i], factors);
      } else {
        add_multiple(product, factors[i], lines_[i]);
      }
    }
    return product;
  }

  std::span<const Values> basis_;
  Values rows_;
  std::vector<std::span<const double>> lines_;
  std::size_t length_ = 0;
  bool is_by_rows_ = false;
};

}  // namespace

LeastSquares::LeastSquares(const Values& weight) : root_weight_(weight), leverages_(weight.size()) {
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
  for (std::size_t r = 0; r < rest.size(); ++r) {
    rest[r] /= coordinates.back();
    leverages_[r] += rest[r] * rest[r];
  }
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

Influence LeastSquares::influence(const Values& derivatives, const Values& residuals,
                                  const Sampling& sampling) const {
  Values direction(rank());
  for (std::size_t j = 0; j < rank(); ++j) {
    direction[j] =
        (derivatives[kept_[j]] - dot(triangle_[j].data(), direction.data(), j)) / triangle_[j][j];
  }
  Influence found{0, weighted(residuals)};
  SquaresTally tally(rank(), sampling.units());
  const bool is_by_rows = sampling.units() == sampling.rows() && !tally.needs_overlaps();
  if (is_by_rows) weigh_rows(basis_, direction, leverages_, sampling, found.parts, tally);
  UnitBasis unit(basis_);
  for (std::size_t u = 0; u < sampling.units() && !is_by_rows; ++u) {
    if (u % 1024 == 0) throw_if_cancelled();
    const std::size_t first = sampling.start(u);
    unit.move_to(first, sampling.start(u + 1) - first);
    const Values loadings = unit.corrected_loadings(direction);
    double weight = 0;
    for (std::size_t i = 0; i < loadings.size(); ++i) {
      found.parts[first + i] *= loadings[i];
      weight += sampling.weight[first + i] / static_cast<double>(loadings.size());
    }
    tally.add(sum_of_products(loadings, loadings), unit.coordinates_of(loadings), weight);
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
