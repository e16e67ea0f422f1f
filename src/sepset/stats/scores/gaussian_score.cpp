#include "sepset/stats/scores/gaussian_score.hpp"

#include "sepset/stats/common/residuals.hpp"

namespace sepset {

double edge_cost(double penalty, std::size_t rows, std::size_t variables) {
  const auto n = static_cast<double>(rows);
  const double log_rows = std::log(n);
  return penalty / 2 * n / std::max(n - 3, 1.0) *
         std::max(log_rows, log_rows / 2 + std::log(static_cast<double>(variables)));
}

GaussianScore::GaussianScore(const Correlations& correlations, double penalty)
    : correlations_(correlations),
      edge_cost_(edge_cost(penalty, correlations.rows, correlations.deviations.size())),
      break_even_(std::exp(-2 * edge_cost_ / static_cast<double>(correlations.rows))) {}

ScoreTraits GaussianScore::traits() const {
  return {.breadth = 64, .deepest_fall = 3 * edge_cost_, .patience_if_sparse = 1};
}

double GaussianScore::value(Node child, Nodes parents, Nodes /*present*/) const {
  const double variance =
      std::max(Residuals(correlations_, child, parents, {}).x_variance(), kDetermined);
  return -0.5 * static_cast<double>(correlations_.rows) * std::log(variance) -
         edge_cost_ * static_cast<double>(parents.size());
}

void GaussianScore::gains(Node child, Nodes parents, Nodes candidates,
                          std::span<double> gains) const {
  gains_within(1, child, parents, candidates, gains);
}

void GaussianScore::positive_gains(Node child, Nodes parents, Nodes candidates,
                                   std::span<double> gains) const {
  gains_within(break_even_, child, parents, candidates, gains);
}

bool GaussianScore::rivals(Node child, Nodes parents, Nodes candidates,
                           std::vector<Rival>& found) const {
  const auto rows = static_cast<double>(correlations_.rows);
  const Residuals residuals(correlations_, child, parents, candidates);
  if (!residuals.has_full_rank() || residuals.x_variance() <= kDetermined ||
      2 * static_cast<double>(parents.size()) + 2 > rows)
    return false;
  for (std::size_t p = 0; p < parents.size(); ++p) {
    const double* part = residuals.own_part(p);
    const double own = part[0];
    const double before = residuals.x_variance() + own * own;
    const auto gain = [&](double explained) {
      return -0.5 * rows * std::log(std::max(before - explained, kDetermined) / before) -
             edge_cost_;
    };
    found.push_back({parents[p], parents[p], gain(own * own)});
    const double needed = std::max(own * own, (1 - break_even_) * before);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const double covariance = residuals.covariance(i) + own * part[i + 1];
      const double variance = residuals.variance(i) + part[i + 1] * part[i + 1];
      if (covariance * covariance > needed * variance && variance > kDetermined)
        found.push_back({parents[p], candidates[i], gain(covariance * covariance / variance)});
    }
  }
  return true;
}

void GaussianScore::gains_within(double share, Node child, Nodes parents, Nodes candidates,
                                 std::span<double> gains) const {
  const auto rows = static_cast<double>(correlations_.rows);
  const Residuals residuals(correlations_, child, parents, candidates);
  const double before = residuals.x_variance();
  std::ranges::fill(gains, -edge_cost_);
  // Any parents fit a child as their number nears that of the rows.
  if (before <= kDetermined || 2 * static_cast<double>(parents.size()) + 4 > rows) return;
  const double needed = (1 - share) * before;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (residuals.covariance(i) * residuals.covariance(i) > needed * residuals.variance(i))
      gains[i] -= 0.5 * rows * std::log(residuals.x_variance_given(i) / before);
  }
}

}  // namespace sepset
