#include "sepset/stats/common/partial_regression.hpp"

namespace sepset {

void PartialRegression::fit(const Correlations& correlations, std::vector<Node> given) {
  correlations_ = &correlations;
  given_ = std::move(given);
  factor_.factor(given_.size(),
                 [&](std::size_t i, std::size_t j) { return correlations[given_[i]][given_[j]]; });
}

void PartialRegression::partial(Nodes columns, Matrix& covariances) const {
  thread_local Matrix whitened;
  covariances.zero(columns.size(), columns.size());
  whitened.zero(columns.size(), given_.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const double* row = (*correlations_)[columns[i]];
    for (std::size_t k = 0; k < given_.size(); ++k) whitened[i][k] = row[given_[k]];
  }
  factor_.whiten_rows(whitened);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const double* row = (*correlations_)[columns[i]];
    for (std::size_t j = 0; j <= i; ++j)
      covariances[i][j] = covariances[j][i] =
          row[columns[j]] - dot(whitened[i], whitened[j], given_.size());
    // Rounding must not pass for what is left of a column that the given ones determine.
    if (covariances[i][i] <= kDetermined) covariances[i][i] = 0;
  }
}

std::vector<double> PartialRegression::slopes(Node column) const {
  std::vector<double> slopes(given_.size());
  for (std::size_t k = 0; k < given_.size(); ++k) slopes[k] = (*correlations_)[column][given_[k]];
  factor_.solve(slopes.data());
  return slopes;
}

}  // namespace sepset
