#include "sepset/stats/common/group_differences.hpp"

#include <cmath>

#include "sepset/base/long_vectors.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/common/embedding.hpp"

namespace sepset {

std::vector<double> means_by_group(std::span<const double> column, const RowFacts& facts) {
  std::vector<double> sums(facts.groups());
  std::vector<double> totals(sums.size());
  for (std::size_t r = 0; r < column.size(); ++r) {
    const double weight = facts.weight.empty() ? 1 : facts.weight[r];
    sums[facts.group[r]] += weight * column[r];
    totals[facts.group[r]] += weight;
  }
  std::ranges::transform(sums, totals, sums.begin(), std::divides());
  return sums;
}

bool differs_between_groups(std::span<const double> column, const RowFacts& facts,
                            std::size_t columns) {
  const auto rows = static_cast<double>(column.size());
  const auto groups = static_cast<double>(facts.groups());
  const double log_level = std::log(0.01 / static_cast<double>(columns));
  const std::vector<double> means = means_by_group(column, facts);
  double within = 0;
  for (std::size_t r = 0; r < column.size(); ++r)
    within += std::pow(column[r] - means[facts.group[r]], 2);
  const double total = rows * std::pow(shape_of(column).deviation, 2);
  if (within <= 0) return total > 0;
  // The log of the F ratio is nearly normal (Fisher 1924).
  const double z = std::log((total - within) / (groups - 1) / (within / (rows - groups))) /
                   std::sqrt(2 / (groups - 1) + 2 / (rows - groups));
  const double statistic = (total - within) / within * (rows - groups);
  return facts.groups() < kFewestGroups
             ? statistic > 0 && log_chi_squared_tail(statistic, groups - 1) < log_level
             : z > 0 && log_normal_tails(z) < log_level;
}

bool are_few_alike_groups(const Dataset& data) {
  if (data.row_facts.groups() < 2 || data.row_facts.groups() >= kFewestGroups) return false;
  std::size_t count = 0;
  for (const Column& column : data.columns)
    count += column.is_categorical() ? std::min(column.levels.size(), kMostIndicators) : 1;
  for (const Column& column : data.columns) {
    for (std::vector<double>& values : embed(column)) {
      const double mean = shape_of(values).mean;
      std::ranges::replace_if(
          values, [](double x) { return std::isnan(x); }, mean);
      if (differs_between_groups(values, data.row_facts, count)) return false;
    }
  }
  return true;
}

}  // namespace sepset
