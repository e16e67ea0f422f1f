#include "sepset/data/transform.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

namespace sepset {
namespace {

// Exponential errors have skewness 2, and squared normal ones 2.8. A single column must pass the
// threshold by kSkewNoise / sqrt(rows), since some among many would pass it by chance.
constexpr double kStrongSkew = 3;
constexpr double kSkewNoise = 30;

// If most columns are skewed, the table is on a skewed scale, and all are transformed alike.
NodeSet strongly_skewed(const Dataset& data, const NodeSet& numbers,
                        const std::vector<Moments>& moments) {
  NodeSet clear;
  std::size_t skewed = 0;
  for (const Node v : numbers) {
    const double excess = std::abs(moments[v].skewness) - kStrongSkew;
    const auto rows = static_cast<double>(data.rows - data.columns[v].missing);
    skewed += excess > 0;
    if (excess * std::sqrt(rows) > kSkewNoise) clear.push_back(v);
  }
  return 2 * skewed > numbers.size() ? numbers : clear;
}

void require_positive(const Dataset& data, const NodeSet& numbers) {
  std::vector<std::string> names;
  for (const Node v : numbers) {
    if (std::ranges::any_of(data.columns[v].values, [](double x) { return x <= 0; })) {
      names.push_back(data.names[v]);
    }
  }
  if (names.empty()) return;
  fail("--transform log needs positive numbers, but there are others in {}; use --transform ranks",
       listing(names));
}

}  // namespace

double normal_quantile(double p) {
  using Policy = boost::math::policies::policy<
      boost::math::policies::promote_double<false>,
      boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * p, Policy());
}

void to_normal_scores(std::vector<double>& values) {
  std::vector<std::pair<double, std::size_t>> sorted;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!std::isnan(values[row])) sorted.emplace_back(values[row], row);
  }
  std::ranges::sort(sorted, {}, [](const auto& cell) { return cell.first; });
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    const double score =
        normal_quantile(static_cast<double>(first + end) / static_cast<double>(2 * sorted.size()));
    for (std::size_t i = first; i < end; ++i) values[sorted[i].second] = score;
  }
}

void transform(LoadedData& loaded, const std::vector<Moments>& moments,
               std::optional<Transform> asked, const Context& context) {
  if (asked == Transform::none) return;
  Dataset& data = loaded.dataset;
  NodeSet nodes;
  for (Node v = 0; v < data.size(); ++v) {
    if (moments[v].deviation > 0 || (asked && !data.is_categorical(v))) nodes.push_back(v);
  }
  if (!asked) nodes = strongly_skewed(data, nodes, moments);
  if (asked == Transform::log) require_positive(data, nodes);
  context.parallel_for(nodes.size(), [&](std::size_t i, int) {
    std::vector<double>& values = data.columns[nodes[i]].values;
    if (asked != Transform::log) return to_normal_scores(values);
    for (double& value : values) value = std::log(value);
  });
  loaded.summary.transformed_for_skew = !asked && !nodes.empty();
  for (ColumnSummary& column : loaded.summary.columns) {
    if (contains(nodes, data.names.at(column.name))) {
      column.transform = asked.value_or(Transform::ranks);
    }
  }
}

}  // namespace sepset
