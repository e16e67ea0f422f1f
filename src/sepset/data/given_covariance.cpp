#include "sepset/data/given_covariance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sepset/data/table.hpp"

#include "sepset/base/long_vectors.hpp"

namespace sepset {
namespace {

// On the scale of correlations: what arithmetic in single precision may have left, and the most
// that is put down to printing, since a matrix with `1` and `.9` in it means just that.
constexpr double kLeastSlack = 1e-7;
constexpr double kMostSlack = 0.005;

class Matrix {
 public:
  explicit Matrix(const GivenCovariance& given) : given_(given), size_(given.names.size()) {}

  double operator()(std::size_t i, std::size_t j) const { return given_.entries[i * size_ + j]; }
  double symmetric(std::size_t i, std::size_t j) const {
    return std::midpoint((*this)(i, j), (*this)(j, i));
  }

  void require_symmetric() const {
    const auto& names = given_.names;
    for (std::size_t i = 0; i < size_; ++i) {
      if ((*this)(i, i) < 0) fail("the variance of '{}' is negative; correct it", names[i]);
      for (std::size_t j = 0; j <= i; ++j) {
        if (!std::isfinite((*this)(i, j)) || !std::isfinite((*this)(j, i))) {
          fail("the entry for '{}' and '{}' is not finite; correct it", names[i], names[j]);
        }
        if (std::abs((*this)(i, j) - (*this)(j, i)) > (slack(i, j) + slack(j, i)) * scale(i, j)) {
          fail("the matrix is not symmetric: '{}' and '{}' have both {} and {}; correct one",
               names[i], names[j], (*this)(j, i), (*this)(i, j));
        }
      }
    }
  }

  // Rounding can make a sound matrix indefinite, so a share of each row's total slack is added to
  // its diagonal. The whole of it outweighs any rounding (Gershgorin), but in a large matrix would
  // hide a real fault among few variables. So the share rises only while rounding may be the cause.
  void require_semidefinite() const {
    for (double share = 1 / static_cast<double>(size_);; share = std::min(1.0, 4 * share)) {
      const std::vector<double> weights = negative_direction(share);
      if (weights.empty()) return;
      if (share < 1 && rounding_may_explain(weights)) continue;
      fail(
          "the matrix is not positive semidefinite, so no data can have it; check the entries "
          "between '{}' and the variables before it, and compute all from the same rows",
          given_.names[weights.size() - 1]);
    }
  }

 private:
  double correlation(std::size_t i, std::size_t j) const {
    return i == j ? 1 : symmetric(i, j) / scale(i, j);
  }

  // Weights of the first variables whose sum has no positive variance, even with that share of the
  // slack. Empty if there are none, as the Cholesky factor exists.
  std::vector<double> negative_direction(double share) const {
    std::vector<std::vector<double>> factor(size_);
    for (std::size_t i = 0; i < size_; ++i) {
      std::vector<double>& row = factor[i];
      for (std::size_t j = 0; j < i; ++j) {
        const double known = sum_of_products(row, std::span(factor[j]).first(j));
        row.push_back((correlation(i, j) - known) / factor[j][j]);
      }
      double pivot = 1 - sum_of_products(row, row);
      for (std::size_t j = 0; j < size_; ++j) pivot += share * std::max(slack(i, j), slack(j, i));
      if (pivot > 0) {
        row.push_back(std::sqrt(pivot));
        continue;
      }
      for (std::size_t j = i; j-- > 0;) {  // the regression of i on those before it
        row[j] /= factor[j][j];
        for (std::size_t k = 0; k < j; ++k) row[k] -= row[j] * factor[j][k];
      }
      row.push_back(-1);
      return std::move(row);
    }
    return {};
  }

  bool rounding_may_explain(const std::vector<double>& weights) const {
    double most_variance = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      for (std::size_t j = 0; j < weights.size(); ++j) {
        const double product = weights[i] * weights[j];
        most_variance += product * correlation(i, j) + std::abs(product) * slack(i, j);
      }
    }
    return most_variance >= 0;
  }

  double scale(std::size_t i, std::size_t j) const {
    return std::max(std::sqrt((*this)(i, i)) * std::sqrt((*this)(j, j)),
                    std::numeric_limits<double>::min());
  }

  double slack(std::size_t i, std::size_t j) const {
    if (given_.rounding.empty()) return kLeastSlack;
    return std::clamp(given_.rounding[i * size_ + j] / scale(i, j), kLeastSlack, kMostSlack);
  }

  const GivenCovariance& given_;
  std::size_t size_;
};

}  // namespace

LoadedData make_dataset(const GivenCovariance& given) {
  const std::size_t size = given.names.size();
  require_variables_within_limit(size);
  if (size == 0 || given.entries.size() != size * size ||
      (!given.rounding.empty() && given.rounding.size() != size * size)) {
    fail("the matrix must have one row and one column for each of the {}", counted(size, "name"));
  }
  if (given.rows < 2) fail("the sample size is {}, but must be at least 2", given.rows);
  LoadedData loaded;
  Dataset& data = loaded.dataset;
  data.names = Names(given.names);
  const Matrix matrix(given);
  matrix.require_symmetric();
  matrix.require_semidefinite();

  data.rows = loaded.summary.rows = given.rows;
  loaded.summary.covariance = true;
  for (const std::string& name : given.names) {
    data.file_order.push_back(data.names.at(name));
    loaded.summary.columns.push_back({name});
  }
  data.covariance.resize(size * size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      data.covariance[data.file_order[i] * size + data.file_order[j]] = matrix.symmetric(i, j);
    }
  }
  return loaded;
}

}  // namespace sepset
