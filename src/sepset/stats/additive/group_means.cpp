#include "sepset/stats/additive/group_means.hpp"

#include <cmath>

#include "sepset/kernels/matrix.hpp"
#include "sepset/stats/common/group_differences.hpp"

namespace sepset {

GroupMeans::GroupMeans(const RowFacts& facts, std::vector<bool> is_constant)
    : facts_(facts), is_constant_(std::move(is_constant)) {}

bool GroupMeans::are_worth_removing(const std::vector<Values>& columns) const {
  const auto rows = static_cast<double>(facts_.group.size());
  const auto groups = static_cast<double>(facts_.groups());
  if (groups < 2 || rows - groups < rows / 4) return false;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (!is_constant_[c] && differs_between_groups(columns[c], facts_, columns.size())) return true;
  }
  return false;
}

void GroupMeans::remove(std::vector<Values>& columns, const Context& context) {
  means_.resize(columns.size());
  context.parallel_for(columns.size(), [&](std::size_t c, int) {
    means_[c] = means_by_group(columns[c], facts_);
    for (std::size_t r = 0; r < columns[c].size() && !is_constant_[c]; ++r)
      columns[c][r] -= means_[c][facts_.group[r]];
  });
}

Values GroupMeans::restore_explained(std::vector<Values>& columns, std::size_t lines,
                                     const Rows& kept, const Context& context) const {
  constexpr std::size_t kFewestGroupsForASlope = 4;
  std::vector<Values> means = means_;
  const auto groups = static_cast<double>(facts_.groups());
  for (Values& own : means) {
    const double mean = shape_of(own).mean;
    for (double& value : own) value -= mean;
  }
  // Where the groups are too few for all constant columns, those that show an effect are taken.
  const bool has_room =
      kFewestGroupsForASlope * std::ranges::count(is_constant_, true) <= facts_.groups();
  const auto explains_some = [&](const Values& cause) {
    for (std::size_t c = 0; c < means.size(); ++c) {
      if (is_constant_[c]) continue;
      const double r =
          sum_of_products(cause, means[c]) /
          std::sqrt(sum_of_products(cause, cause) * sum_of_products(means[c], means[c]));
      if (groups > 3 && std::abs(std::atanh(r)) * std::sqrt(groups - 3) > 3) return true;
    }
    return false;
  };
  std::vector<const Values*> causes;
  for (std::size_t c = 0; c < means.size(); ++c) {
    if (is_constant_[c] && kFewestGroupsForASlope * (causes.size() + 1) <= facts_.groups() &&
        (has_room || explains_some(means[c])))
      causes.push_back(&means[c]);
  }
  Cholesky factor;
  factor.factor(causes.size(), [&](std::size_t i, std::size_t j) {
    return sum_of_products(*causes[i], *causes[j]) / groups;
  });
  Values effects(columns.size(), 1);
  std::vector<Values> explained(columns.size(), Values(facts_.groups()));
  context.parallel_for(columns.size(), [&](std::size_t c, int) {
    if (is_constant_[c]) return;
    Values slopes;
    for (const Values* cause : causes) slopes.push_back(sum_of_products(*cause, means[c]) / groups);
    factor.solve(slopes.data());
    for (std::size_t i = 0; i < causes.size(); ++i)
      add_multiple(explained[c], slopes[i], *causes[i]);
    const double between =
        (sum_of_products(means[c], means[c]) - sum_of_products(explained[c], explained[c])) /
        (groups - 1 - static_cast<double>(factor.rank()));
    const auto rows = static_cast<double>(columns[c].size());
    const double within = sum_of_products(columns[c], columns[c]) / rows;
    effects[c] = between / groups / (std::max(within, kDetermined) / rows);
  });
  Values varying;
  for (std::size_t c = 0; c < lines; ++c) {
    if (!is_constant_[c]) varying.push_back(effects[c]);
  }
  const auto upper_quartile = varying.begin() + 3 * std::ssize(varying) / 4;
  std::ranges::nth_element(varying, upper_quartile);
  const double typical = std::max(*upper_quartile, 1.0);
  for (std::size_t c = 0; c < columns.size(); ++c) {
    effects[c] /= typical;
    for (std::size_t r = 0; r < columns[c].size(); ++r)
      columns[c][r] += explained[c][facts_.group[kept[r]]] / std::sqrt(typical);
  }
  return effects;
}

}  // namespace sepset
