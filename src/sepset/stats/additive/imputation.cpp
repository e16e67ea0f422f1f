#include "sepset/stats/additive/imputation.hpp"

#include <bit>
#include <map>

#include "sepset/base/random.hpp"

namespace sepset {
namespace {

constexpr int kMostIterations = 40;

using Holes = std::vector<std::uint32_t>;  // columns

enum class Filling : std::uint8_t { expected, drawn };

// The row's own cells seed the noise, so that the order of the rows does not matter.
void add_noise(std::span<double> row, const Holes& holes, const Matrix& covariance) {
  Random random(
      std::bit_cast<std::uint32_t>(static_cast<float>(std::reduce(row.begin(), row.end()))));
  Values normal(holes.size());
  for (double& value : normal) value = random.normal();
  Cholesky factor;
  factor.factor(covariance);
  for (std::size_t i = 0; i < holes.size(); ++i) {
    Values loadings(covariance[i], covariance[i] + holes.size());
    factor.whiten(loadings.data());
    row[holes[i]] += sum_of_products(loadings, normal);
  }
}

class Imputer {
 public:
  Imputer(std::vector<Values>& columns, const Context& context)
      : columns_(columns),
        size_(columns.size()),
        rows_(static_cast<double>(columns[0].size())),
        mean_(size_),
        sums_(size_),
        place_(size_, size_) {
    std::vector<Holes> by_row(columns[0].size());
    for (std::uint32_t c = 0; c < size_; ++c) {
      for (std::size_t r = 0; r < by_row.size(); ++r) {
        if (!std::isnan(columns[c][r])) continue;
        by_row[r].push_back(c);
        columns[c][r] = 0;
        if (place_[c] == size_) place_[c] = std::exchange(holed_, holed_ + 1);
      }
      sums_[c] = std::reduce(columns[c].begin(), columns[c].end());
    }
    std::size_t incomplete = 0;
    for (std::uint32_t r = 0; r < by_row.size(); ++r) {
      if (by_row[r].empty()) continue;
      patterns_[std::move(by_row[r])].push_back(r);
      ++incomplete;
    }
    cells_.zero(incomplete, size_);
    for_each_row([&](std::uint32_t r, const Holes&, double* row) {
      for (std::size_t c = 0; c < size_; ++c) row[c] = columns[c][r];
    });
    known_ =
        correlations(std::vector<std::span<const double>>(columns.begin(), columns.end()), context);
  }

  Correlations run(Filling filling, const Context& context) && {
    if (holed_ == 0) return std::move(known_);
    covariance_.zero(size_, size_);
    update(Matrix(holed_, size_), Values(size_));
    for (std::size_t c = 0; c < size_; ++c) covariance_[c][c] = known_.deviations[c] > 0 ? 1 : 0;
    // A small part of the standard error of a correlation.
    const double tolerance = 0.03 / std::sqrt(rows_);
    for (int i = 0; i < kMostIterations && !context.should_stop(); ++i) {
      if (iterate(Filling::expected) < tolerance) break;
    }
    if (filling == Filling::drawn) iterate(filling);
    for_each_row([&](std::uint32_t r, const Holes& holes, const double* row) {
      for (const std::uint32_t c : holes) columns_[c][r] = row[c];
    });
    Values scales(size_);
    for (std::size_t c = 0; c < size_; ++c) {
      scales[c] = known_.deviations[c] > 0 ? 1 / std::sqrt(covariance_[c][c]) : 0;
      for (double& value : columns_[c]) value = (value - mean_[c]) * scales[c];
    }
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::size_t j = 0; j < size_; ++j)
        known_.matrix[i][j] = covariance_[i][j] * scales[i] * scales[j];
    }
    return std::move(known_);
  }

 private:
  template <class Visit>
  void for_each_row(Visit&& visit) {
    std::size_t next = 0;
    for (const auto& [holes, rows] : patterns_) {
      for (const std::uint32_t r : rows) visit(r, holes, cells_[next++]);
    }
  }

  // The rows of the inverse covariance that belong to columns with holes.
  Matrix precision(double ridge) const {
    Cholesky factor;
    factor.factor(size_, [&](std::size_t i, std::size_t j) {
      return covariance_[i][j] + (i == j ? ridge : 0);
    });
    Matrix rows(holed_, size_);
    for (std::size_t c = 0; c < size_; ++c) {
      if (place_[c] == size_) continue;
      rows[place_[c]][c] = 1;
      factor.solve(rows[place_[c]]);
    }
    return rows;
  }

  // Returns the largest change of a covariance.
  double iterate(Filling filling) {
    const double crowding = static_cast<double>(size_) / rows_;
    const double ridge = crowding * (crowding + 0.02) + 1e-7;
    const Matrix inverse = precision(ridge);
    Matrix added(holed_, size_);  // this and its transpose are what the holes add to the products
    Values added_sums(size_);
    Cholesky factor;
    Matrix spread;
    Values step;
    Values at_mean(holed_);
    for (std::size_t h = 0; h < holed_; ++h)
      at_mean[h] = sum_of_products({inverse[h], size_}, mean_);
    std::size_t next = 0;
    for (const auto& [holes, rows] : patterns_) {
      const Holes& own = holes;
      factor.factor(own.size(),
                    [&](std::size_t i, std::size_t j) { return inverse[place_[own[i]]][own[j]]; });
      factor.invert(spread);
      for (std::size_t i = 0; i < own.size(); ++i) {
        spread[i][i] -= ridge;
        for (std::size_t j = 0; j < own.size(); ++j)
          added[place_[own[i]]][own[j]] += spread[i][j] * static_cast<double>(rows.size()) / 2;
      }
      step.resize(own.size());
      for (std::size_t k = 0; k < rows.size(); ++k) {
        const std::span<double> row(cells_[next++], size_);
        for (std::size_t i = 0; i < own.size(); ++i)
          step[i] =
              sum_of_products({inverse[place_[own[i]]], size_}, row) - at_mean[place_[own[i]]];
        factor.solve(step.data());
        for (std::size_t i = 0; i < own.size(); ++i) row[own[i]] = (row[own[i]] - step[i]) / 2;
        for (const std::uint32_t c : own) add_multiple({added[place_[c]], size_}, 2 * row[c], row);
        for (const std::uint32_t c : own) added_sums[c] += row[c] *= 2;
        if (filling == Filling::drawn) add_noise(row, own, spread);
      }
    }
    return update(added, added_sums);
  }

  double update(const Matrix& added, const Values& added_sums) {
    for (std::size_t c = 0; c < size_; ++c) mean_[c] = (sums_[c] + added_sums[c]) / rows_;
    const auto from_holes = [&](std::size_t i, std::size_t j) {
      return place_[i] < size_ ? added[place_[i]][j] : 0;
    };
    double change = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const double of_known =
            known_[i][j] * known_.deviations[i] * known_.deviations[j] * (rows_ - 1) +
            sums_[i] * sums_[j] / rows_;
        const double value =
            (of_known + from_holes(i, j) + from_holes(j, i)) / rows_ - mean_[i] * mean_[j];
        change = std::max(change, std::abs(value - covariance_[i][j]));
        covariance_[i][j] = covariance_[j][i] = value;
      }
    }
    return change;
  }

  std::vector<Values>& columns_;
  std::size_t size_;
  double rows_;
  Values mean_;
  Values sums_;                     // of the known cells
  std::vector<std::size_t> place_;  // of each column among those with holes, or size_
  std::size_t holed_ = 0;
  std::map<Holes, Rows> patterns_;
  Matrix cells_;        // the rows with holes, pattern by pattern
  Correlations known_;  // with zeros in the holes
  Matrix covariance_;
};

}  // namespace

bool has_hole(const Values& column) {
  return std::ranges::any_of(column, [](double x) { return std::isnan(x); });
}

Correlations fill_holes(std::vector<Values>& columns, const Context& context) {
  if (std::ranges::any_of(columns, has_hole))
    return Imputer(columns, context).run(Filling::expected, context);
  return correlations(std::vector<std::span<const double>>(columns.begin(), columns.end()),
                      context);
}

void draw_holes(std::vector<Values>& columns, const Context& context) {
  Imputer(columns, context).run(Filling::drawn, context);
}

}  // namespace sepset
