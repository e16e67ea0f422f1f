#include "sepset/stats/tests/fisher_z.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/data/transform.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/common/residuals.hpp"

namespace sepset {
namespace {

double degrees_of_freedom(const Correlations& r, Nodes given) {
  return static_cast<double>(r.rows) - static_cast<double>(given.size()) - 3;
}

void test_partial_correlations(const Correlations& r, Node x, Nodes given, Nodes ys,
                               std::span<TestResult> results) {
  const Residuals residuals(r, x, given, ys);

  const double x_variance = residuals.x_variance();
  const double df = degrees_of_freedom(r, given);
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const double y_variance = residuals.variance(i);
    TestResult& result = results[i] = {.df = std::max(df, 0.0), .rows = r.rows};
    if (df < 1 || x_variance <= kDetermined || y_variance <= kDetermined) continue;
    const double covariance = residuals.covariance(i);
    constexpr double kLargest = 1 - 1e-12;
    const double partial =
        std::clamp(covariance / std::sqrt(x_variance * y_variance), -kLargest, kLargest);
    result.statistic = std::atanh(partial) * std::sqrt(df);
    result.log_p = log_normal_tails(result.statistic);
    result.testable = true;
  }
}

}  // namespace

FisherZTest::FisherZTest(const Dataset& data, const Correlations& correlations)
    : data_(data), correlations_(correlations), complete_(all_complete(data, data.file_order)) {}

// Compares the squared partial correlations with that of the critical value.
std::vector<Node> FisherZTest::decide(Node x, Nodes given, Nodes ys, double log_alpha) const {
  const double df = degrees_of_freedom(correlations_, given);
  if (!complete_ || df < 1) return IndependenceTest::decide(x, given, ys, log_alpha);
  thread_local struct { double log_alpha = 0, df = 0, square = 0; } critical;
  if (critical.log_alpha != log_alpha || critical.df != df) {
    const double r = std::tanh(normal_quantile(std::exp(log_alpha) / 2) / std::sqrt(df));
    critical = {log_alpha, df, r * r};
  }
  const Residuals residuals(correlations_, x, given, ys);
  if (residuals.x_variance() <= kDetermined) return {};
  const double bound = critical.square * residuals.x_variance();
  std::vector<Node> independent;
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const double covariance = residuals.covariance(i);
    const double variance = residuals.variance(i);
    if (covariance * covariance < bound * variance && variance > kDetermined)
      independent.push_back(ys[i]);
  }
  return independent;
}

void FisherZTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  test_partial_correlations(correlations_, x, given, ys, results);
  const bool complete = data_.is_complete(x) && all_complete(data_, given);
  for (std::size_t i = 0; i < ys.size(); ++i) {
    if (complete && data_.is_complete(ys[i])) continue;
    std::vector<Node> nodes{x, ys[i]};
    nodes.insert(nodes.end(), given.begin(), given.end());
    const NodeSet local = all_nodes(static_cast<Node>(nodes.size()));
    test_partial_correlations(correlations_on_shared_rows(data_, nodes), 0, Nodes(local).subspan(2),
                              Nodes(local).subspan(1, 1), results.subspan(i, 1));
  }
}

}  // namespace sepset
