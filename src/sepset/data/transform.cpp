#include "sepset/data/transform.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

namespace sepset {
namespace {

// Gives each run of tied values score(its first rank, the rank after its last, the count).
template <class Score>
void replace_by_ranks(std::vector<double>& values, Score&& score) {
  std::vector<std::pair<double, std::size_t>> sorted;
  sorted.reserve(values.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!std::isnan(values[row])) sorted.emplace_back(values[row], row);
  }
  std::ranges::sort(sorted, {}, [](const auto& cell) { return cell.first; });
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    const double value = score(static_cast<double>(first), static_cast<double>(end),
                               static_cast<double>(sorted.size()));
    for (std::size_t i = first; i < end; ++i) values[sorted[i].second] = value;
  }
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

double normal_density(double z) {
  return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

void to_normal_scores(std::vector<double>& values) {
  replace_by_ranks(values, [](double first, double end, double count) {
    return normal_quantile((first + end) / (2 * count));
  });
}

void to_mean_normal_scores(std::vector<double>& values) {
  double at_first = 0;  // the density where the run starts
  replace_by_ranks(values, [&](double first, double end, double count) {
    const double at_end = end < count ? normal_density(normal_quantile(end / count)) : 0;
    return (std::exchange(at_first, at_end) - at_end) * count / (end - first);
  });
}

void transform(LoadedData& loaded, Transform asked, const Context& context) {
  Dataset& data = loaded.dataset;
  NodeSet nodes = all_nodes(data.size());
  std::erase_if(nodes, [&](Node v) { return data.is_categorical(v); });
  if (asked == Transform::log) require_positive(data, nodes);
  context.parallel_for(nodes.size(), [&](std::size_t i, int) {
    Column& column = data.columns[nodes[i]];
    column.is_declared = column.keeps_scale = true;
    if (asked == Transform::ranks) to_normal_scores(column.values);
    if (asked != Transform::log) return;
    for (double& value : column.values) value = std::log(value);
  });
  for (ColumnSummary& column : loaded.summary.columns) {
    if (contains(nodes, data.names.at(column.name))) column.transform = asked;
  }
}

}  // namespace sepset
