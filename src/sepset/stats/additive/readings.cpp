#include "sepset/stats/additive/readings.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/data/transform.hpp"

namespace sepset {
namespace {

Values values_of_levels(const Column& column) {
  Values values;
  for (const std::string& level : column.levels)
    values.push_back(parse_number(level).value_or(NAN));
  const bool rising = std::ranges::adjacent_find(
                          values, [](double a, double b) { return !(a < b); }) == values.end();
  if (!rising || values.size() < 2) std::iota(values.begin(), values.end(), 0);
  values.push_back(NAN);
  return values;
}

}  // namespace

Readings read_column(const Column& column, const Rows& rows, const Rows& wild, bool with_scores) {
  Readings readings;
  if (column.is_categorical()) {
    const Values by_level = values_of_levels(column);
    for (const std::uint32_t r : rows) readings.values.push_back(by_level[column.codes[r]]);
  } else {
    readings.values = gather(column.values, rows);
  }
  for (const std::uint32_t row : wild) {
    const auto place = std::ranges::lower_bound(rows, row);
    if (place != rows.end() && *place == row) readings.values[place - rows.begin()] = NAN;
  }
  if (with_scores) {
    readings.scores = readings.values;
    to_mean_normal_scores(readings.scores);
    const Shape shape = shape_of(readings.scores);
    // Even without ties, n values keep only about this share.
    readings.reliability =
        std::min(shape.deviation * shape.deviation / (1 - 0.25 / shape.count), 1.0);
    standardize(readings.scores);
  }
  standardize(readings.values);
  return readings;
}

bool looks_gaussian(const Values& values, std::size_t among) {
  // In samples the statistic has a long tail, which falls about as its fourth power.
  const double most_statistic = 20 * std::pow(among, 0.25);
  constexpr std::size_t kFewValues = 16;
  const Shape shape = shape_of(values);
  Values distinct;
  for (std::size_t r = 0; r < values.size() && distinct.size() <= kFewValues; ++r) {
    if (!std::isnan(values[r]) && std::ranges::count(distinct, values[r]) == 0)
      distinct.push_back(values[r]);
  }
  const bool tied =
      distinct.size() <= kFewValues && 2 * static_cast<double>(distinct.size()) < shape.count;
  return shape.deviation == 0 || (!tied && shape.count * (shape.skewness * shape.skewness / 6 +
                                                          shape.kurtosis * shape.kurtosis / 24) <
                                               most_statistic);
}

}  // namespace sepset
