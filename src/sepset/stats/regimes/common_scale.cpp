#include "sepset/stats/regimes/common_scale.hpp"

#include "sepset/base/random.hpp"
#include "sepset/data/transform.hpp"
#include "sepset/stats/additive/vectors.hpp"
#include "sepset/stats/regimes/regime_rows.hpp"

namespace sepset {
namespace {

// A regime with few rows has the deviation that all regimes have on average.
std::vector<Shape> shapes_in_regimes(const Values& values, const std::vector<Rows>& regimes) {
  constexpr double kFewestRowsForASpread = 10;
  std::vector<Shape> shapes;
  double squares = 0;
  double free = 0;
  for (const Rows& rows : regimes) {
    const Shape& shape = shapes.emplace_back(shape_of(gather(values, rows)));
    if (shape.count < 2) continue;
    squares += shape.count * shape.deviation * shape.deviation;
    free += shape.count - 1;
  }
  for (Shape& shape : shapes) {
    if (shape.count >= kFewestRowsForASpread) continue;
    shape.deviation = shape.count < 2 ? 0 : std::sqrt(squares / free * (1 - 1 / shape.count));
  }
  return shapes;
}

double standard_normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

void to_mixture_scores(Values& values, const std::vector<Rows>& regimes) {
  constexpr int kRounds = 40;
  constexpr std::size_t kSteps = 400;
  constexpr double kReach = 8;  // in deviations of the whole column
  constexpr double kStep = 2 * kReach / kSteps;
  to_normal_scores(values);
  std::vector<std::pair<double, std::uint32_t>> shares;
  for (std::uint32_t r = 0; r < values.size(); ++r) {
    if (!std::isnan(values[r])) shares.emplace_back(standard_normal_below(values[r]), r);
  }
  std::ranges::sort(shares);
  for (int round = 0; round < kRounds; ++round) {
    standardize(values);
    Values below(kSteps + 1);
    for (const Shape& shape : shapes_in_regimes(values, regimes)) {
      for (std::size_t i = 0; i <= kSteps && shape.count > 0; ++i) {
        const double distance = static_cast<double>(i) * kStep - kReach - shape.mean;
        below[i] += shape.count / static_cast<double>(shares.size()) *
                    standard_normal_below(distance / std::max(shape.deviation, kStep));
      }
    }
    std::size_t i = 0;
    for (const auto& [share, r] : shares) {
      while (i + 1 < kSteps && below[i + 1] < share) ++i;
      const double part = (share - below[i]) / std::max(below[i + 1] - below[i], 1e-300);
      values[r] = (static_cast<double>(i) + std::clamp(part, 0.0, 1.0)) * kStep - kReach;
    }
  }
}

}  // namespace

Dataset standardized_within_regimes(Dataset data) {
  const std::vector<Rows> regimes = rows_of_regimes(data);
  for (Node v = 0; v < data.size(); ++v) {
    if (data.is_categorical(v)) continue;
    Values& values = data.columns[v].values;
    const double least = 1e-9 * shape_of(values).deviation;
    const std::vector<Shape> shapes = shapes_in_regimes(values, regimes);
    Random random(v);
    for (std::size_t r = 0; r < data.rows; ++r) {
      if (std::isnan(values[r])) continue;
      const Shape& shape = shapes[data.row_facts.regime[r]];
      values[r] =
          shape.deviation > least ? (values[r] - shape.mean) / shape.deviation : random.normal();
    }
  }
  return without_regimes(std::move(data));
}

CommonScale common_scale(const Dataset& data, const Context& context) {
  CommonScale common{data};
  Dataset within = standardized_within_regimes(data);
  Survey plan = survey(within, context);
  const auto is_gaussian = [](const ColumnPlan& column) {
    return column.gaussian && column.scale != Scale::labels;
  };
  const bool may_rescale = !std::ranges::all_of(plan.columns, is_gaussian);
  const Survey pooled = may_rescale ? survey(without_regimes(data), context) : plan;
  for (Node v = 0; v < data.size(); ++v) {
    Column& column = common.data.columns[v];
    column.keeps_scale = true;
    if (column.is_categorical()) {
      column.kind =
          pooled.columns[v].scale == Scale::labels ? ColumnKind::label : ColumnKind::ordered;
    } else if (!plan.columns[v].gaussian && pooled.columns[v].scale == Scale::scores) {
      common.by_ranks.push_back(v);
    }
  }
  if (may_rescale) {
    const std::vector<Rows> regimes = rows_of_regimes(data);
    context.parallel_for(common.by_ranks.size(), [&](std::size_t i, int) {
      to_mixture_scores(common.data.columns[common.by_ranks[i]].values, regimes);
    });
    within = standardized_within_regimes(common.data);
    plan = survey(within, context);
  }
  common.is_plain = is_plain(within, plan);
  common.columns = std::move(plan.columns);
  return common;
}

}  // namespace sepset
