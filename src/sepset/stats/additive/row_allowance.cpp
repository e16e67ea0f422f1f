#include "sepset/stats/additive/row_allowance.hpp"

#include <cmath>
#include <numeric>

#include "sepset/base/words.hpp"
#include "sepset/stats/additive/group_means.hpp"
#include "sepset/stats/additive/imputation.hpp"
#include "sepset/stats/additive/innovations.hpp"
#include "sepset/stats/additive/panels.hpp"
#include "sepset/stats/common/group_differences.hpp"

namespace sepset {
namespace {

bool is_constant_in_groups(const Values& column, const RowFacts& facts) {
  double known = NAN;
  for (std::size_t r = 0; r < column.size(); ++r) {
    if (r > 0 && facts.group[r] != facts.group[r - 1]) known = NAN;
    if (std::isnan(known)) known = column[r];
    if (column[r] < known || column[r] > known) return false;
  }
  return true;
}

// The rows that follow another, or none if they are too few to do without the others.
Rows rows_with_a_past(const Dataset& data) {
  constexpr std::size_t kFewestRowsWithAPast = 10;
  Rows rows;
  for (std::uint32_t r = 0; r < data.rows && data.row_facts.is_serial; ++r) {
    if (data.row_facts.follows(r)) rows.push_back(r);
  }
  return 2 * rows.size() >= data.rows && rows.size() >= kFewestRowsWithAPast ? rows : Rows();
}

Matrix covariances_of(const std::vector<Values>& columns, const Context& context) {
  Correlations found =
      correlations(std::vector<std::span<const double>>(columns.begin(), columns.end()), context);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j)
      found.matrix[i][j] *= found.deviations[i] * found.deviations[j];
  }
  return std::move(found.matrix);
}

DesignEffects effects_in(const std::vector<Values>& columns, Node variables, const RowFacts& facts,
                         const Context& context) {
  Values variances;
  for (Node v = 0; v < variables; ++v)
    variances.push_back(std::pow(shape_of(columns[v]).deviation, 2));
  const auto autocorrelation = [&](Node v, std::span<const std::uint32_t> rows,
                                   std::size_t distance) {
    if (facts.lags > 0) return 0.0;  // the lags explain it
    double sum = 0;
    for (const std::uint32_t r : rows) sum += columns[v][r] * columns[v][r + distance];
    return sum / static_cast<double>(rows.size()) / variances[v];
  };
  return {variables, columns[0].size(), facts, autocorrelation, context};
}

// Returns the rows that are kept.
Rows remove_dependence(std::vector<Values>& columns, Nodes owners, const Dataset& data,
                       RowAllowance& allowance, const Context& context) {
  const RowFacts& facts = data.row_facts;
  std::vector<Values> rests = columns;
  if (std::ranges::any_of(rests, has_hole)) fill_holes(rests, context);
  NodeSet group_level = all_nodes(facts.groups() > 1 ? data.size() : 0);
  std::erase_if(group_level, [&](Node v) { return !is_constant_in_groups(columns[v], facts); });
  std::vector<bool> is_constant;
  for (const Node owner : owners) is_constant.push_back(contains(group_level, owner));
  GroupMeans means(facts, std::move(is_constant));
  bool centres = means.are_worth_removing(rests);
  if (centres && facts.lags > 0) {
    const std::optional<double> worth = centre_panel(rests, means, data, context);
    centres = worth.has_value();
    allowance.worth = worth.value_or(1);
  } else if (centres) {
    means.remove(rests, context);
  }

  Rows kept = rows_with_a_past(data);
  const bool is_series = !kept.empty();
  if (is_series) {
    const std::size_t regressors = take_innovations(rests, data.size(), facts, kept, context);
    allowance.worth = 1 - static_cast<double>(regressors) / static_cast<double>(kept.size());
  } else {
    kept = sample_rows(data, data.rows);
  }
  RowFacts of_kept{.lags = facts.lags};
  for (std::size_t i = 0; i < kept.size() && !facts.group.empty(); ++i)
    of_kept.group.push_back(facts.group[kept[i]]);
  allowance.effects = effects_in(rests, data.size(), of_kept, context);
  if (centres && !group_level.empty()) {
    allowance.effects.set_group_level(group_level,
                                      means.restore_explained(rests, data.size(), kept, context));
    allowance.group_level = group_level;
  }

  allowance.variances_left.resize(columns.size());
  context.parallel_for(columns.size(), [&](std::size_t c, int) {
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (std::isnan(columns[c][kept[i]]) || (is_series && std::isnan(columns[c][kept[i] - 1])))
        rests[c][i] = NAN;
    }
    allowance.variances_left[c] = standardize_rest(rests[c]);
  });
  columns = std::move(rests);
  return kept;
}

}  // namespace

double standardize_rest(Values& rest) {
  const double left = std::pow(shape_of(rest).deviation, 2);
  if (left < kDetermined)
    std::ranges::transform(rest, rest.begin(), [](double x) { return 0 * x; });
  standardize(rest);
  return left;
}

RowAllowance allow_for_rows(std::vector<Values>& columns, Nodes owners, const Dataset& data,
                            const Context& context) {
  const RowFacts& facts = data.row_facts;
  RowAllowance allowance{.weights = facts.weight};
  if (facts.is_serial || (facts.groups() > 1 && (facts.lags > 0 || !are_few_alike_groups(data)))) {
    const Rows kept = remove_dependence(columns, owners, data, allowance, context);
    if (!facts.weight.empty()) allowance.weights = gather(facts.weight, kept);
  }
  const double mean = shape_of(allowance.weights).mean;
  for (double& weight : allowance.weights) weight /= mean;
  allowance.worth /= effect_of_weights(allowance.weights);
  return allowance;
}

// What the filled cells lack of their covariances is taken to be the same under the weights.
Values apply_weights(const Values& weights, std::vector<Values>& columns,
                     Correlations& correlations, const Context& context) {
  const auto rows = static_cast<double>(weights.size());
  const Matrix unweighted = covariances_of(columns, context);
  std::vector<Values> scaled = columns;
  Values offsets(columns.size());
  context.parallel_for(columns.size(), [&](std::size_t c, int) {
    const double mean = sum_of_products(weights, columns[c]) / rows;
    for (std::size_t r = 0; r < weights.size(); ++r)
      scaled[c][r] = (columns[c][r] -= mean) * std::sqrt(weights[r]);
    offsets[c] = shape_of(scaled[c]).mean;
  });
  const Matrix weighted = covariances_of(scaled, context);
  const double divisor = (rows - 1) / rows;
  const auto covariance = [&](std::size_t i, std::size_t j) {
    return correlations[i][j] + (weighted[i][j] - unweighted[i][j]) * divisor +
           offsets[i] * offsets[j];
  };
  Values scales;
  for (std::size_t c = 0; c < columns.size(); ++c)
    scales.push_back(covariance(c, c) > kDetermined ? 1 / std::sqrt(covariance(c, c)) : 0);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j)
      correlations.matrix[i][j] = covariance(i, j) * scales[i] * scales[j];
    for (double& value : columns[i]) value *= scales[i];
  }
  return scales;
}

Correlations allowed_correlations(const Dataset& data, const Context& context) {
  if (are_plain(data.row_facts)) return correlations(data, context);
  std::vector<Values> columns;
  for (const Column& column : data.columns) standardize(columns.emplace_back(column.values));
  const RowAllowance allowance = allow_for_rows(columns, all_nodes(data.size()), data, context);
  if (!allowance.group_level.empty()) {
    fail(
        "a fit within groups cannot hold what is constant in each group: {}; leave that out of the "
        "graph, or use `effect`",
        listing(data.names.of(allowance.group_level)));
  }
  Correlations result = fill_holes(columns, context);
  const Values scales = allowance.weights.empty()
                            ? Values(data.size(), 1)
                            : apply_weights(allowance.weights, columns, result, context);
  const double rows =
      static_cast<double>(result.rows) * allowance.worth / allowance.effects.typical();
  result.rows = std::max<std::size_t>(std::llround(rows), 2);
  const auto all = static_cast<double>(result.rows);
  for (Node v = 0; v < data.size(); ++v) {
    const double left = allowance.variances_left.empty() ? 1 : allowance.variances_left[v];
    result.deviations[v] =
        shape_of(data.columns[v].values).deviation * std::sqrt(left * all / (all - 1)) / scales[v];
  }
  return result;
}

}  // namespace sepset
