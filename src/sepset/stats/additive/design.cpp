#include "sepset/stats/additive/design.hpp"

#include <bit>
#include <cmath>

#include "sepset/stats/additive/complete_rows.hpp"
#include "sepset/stats/additive/curve_terms.hpp"
#include "sepset/stats/additive/imputation.hpp"
#include "sepset/stats/additive/readings.hpp"
#include "sepset/stats/additive/redrawing.hpp"
#include "sepset/stats/additive/short_lags.hpp"
#include "sepset/stats/additive/traits.hpp"
#include "sepset/stats/common/embedding.hpp"

namespace sepset {
namespace {

struct Prepared {
  std::vector<Values> columns;
  std::size_t width = 1;
  double reliability = 0;  // of the line as a reading of a trait; 0 for labels
};

Prepared prepare(const Column& column, const ColumnPlan& plan, const Rows& all, const Rows& wild) {
  if (plan.scale == Scale::labels) {
    Prepared labels{embed(column)};
    if (labels.columns.empty()) labels.columns.emplace_back(all.size());
    for (Values& indicator : labels.columns) standardize(indicator);
    labels.width = labels.columns.size();
    return labels;
  }
  Readings readings = read_column(column, all, wild, !plan.gaussian);
  const bool by_scores = plan.scale == Scale::scores;
  Values& line = by_scores ? readings.scores : readings.values;
  Prepared ordered{{}, 1, readings.is_coarse() ? readings.reliability : 1};
  if (readings.is_coarse() && !by_scores) {
    const Values values = zero_filled(line);
    ordered.reliability *= std::pow(
        sum_of_products(values, zero_filled(readings.scores)) / sum_of_products(values, values), 2);
  }
  if (plan.may_curve) {
    const auto observed = static_cast<std::size_t>(shape_of(line).count);
    if (const std::size_t count = curve_terms_for(observed); count > 0)
      ordered.columns = curve_terms(line, readings.normal(), count,
                                    by_scores ? readings.values : readings.scores);
  }
  ordered.columns.insert(ordered.columns.begin(), std::move(line));
  return ordered;
}

std::vector<kernels::Word> presence_in(const Values& column) {
  if (std::ranges::none_of(column, [](double x) { return std::isnan(x); })) return {};
  std::vector<kernels::Word> bits((column.size() + 63) / 64);
  for (std::size_t r = 0; r < column.size(); ++r)
    bits[r / 64] |= kernels::Word{!std::isnan(column[r])} << r % 64;
  return bits;
}

}  // namespace

Design::Design(const Dataset& data, const Survey& plan, const Context& context)
    : variables_(data.size()),
      has_plain_rows_(are_plain(data.row_facts) && plan.trends.terms.empty()),
      sample_holes_(data.size()) {
  const Rows all = sample_rows(data, data.rows);
  std::vector<Prepared> prepared(data.size());
  context.parallel_for(prepared.size(), [&](std::size_t v, int) {
    ColumnPlan own = plan.columns[v];
    if (context.should_stop()) own.may_curve = false;
    prepared[v] = prepare(data.columns[v], own, all, plan.wild.by_node[v]);
    for (Values& column : prepared[v].columns) plan.trends.remove_from(column);
    Variable& variable = variables_[v];
    variable.width = prepared[v].width;
    variable.is_labels = own.scale == Scale::labels;
    variable.has_density = prepared[v].reliability == 1;
  });
  std::vector<Values> columns(data.size());
  std::vector<Node> owners = all_nodes(size());
  Values reliabilities;
  for (Node v = 0; v < size(); ++v) {
    std::vector<Values>& own = prepared[v].columns;
    variables_[v].columns = {v};
    columns[v] = std::move(own[0]);
    for (Values& column : std::span(own).subspan(1)) {
      variables_[v].columns.push_back(static_cast<Node>(columns.size()));
      columns.push_back(std::move(column));
      owners.push_back(v);
    }
    has_curves_ = has_curves_ || own.size() > prepared[v].width;
    reliabilities.push_back(prepared[v].reliability > 0 ? prepared[v].reliability : 1);
  }
  allowance_ = allow_for_rows(columns, owners, data, context);
  allow_for_short_lags(columns, data, plan.trends, allowance_, context);
  rows_ = columns[0].size();
  has_plain_rows_ = has_plain_rows_ && rows_ == data.rows;
  describe_columns(columns, context);
  correlations_ = fill_holes(columns, context);
  if (!allowance_.weights.empty())
    apply_weights(allowance_.weights, columns, correlations_, context);
  correlations_.rows =
      std::max<std::size_t>(std::llround(static_cast<double>(rows_) * allowance_.worth), 1);

  // The error of a reading stays whole, whatever was taken out of its column.
  constexpr double kLeastReliability = 0.3;
  for (Node v = 0; v < size() && !allowance_.variances_left.empty(); ++v) {
    const double left = std::max(allowance_.variances_left[v], kDetermined);
    reliabilities[v] =
        std::max(1 - (1 - reliabilities[v]) / left, std::min(reliabilities[v], kLeastReliability));
  }
  reliabilities.resize(columns.size(), 1);
  const Values efficiencies =
      has_curves_ ? Values() : correct_to_traits(correlations_, reliabilities);
  reads_traits_ = !efficiencies.empty();
  for (Node v = 0; v < size() && reads_traits_; ++v) {
    variables_[v].efficiency = efficiencies[v];
    for (double& value : columns[v]) value /= std::sqrt(reliabilities[v]);
  }
  if (has_plain_rows_) {
    keep_sample(std::move(columns), needs_graph() ? all : plan.sample);
    return;
  }
  Rows sample(std::min(rows_, kMostSampledRows));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = i * rows_ / sample.size();
  keep_sample(std::move(columns), sample);
}

void Design::describe_columns(const std::vector<Values>& columns, const Context& context) {
  context.parallel_for(size(), [&](std::size_t v, int) {
    Variable& variable = variables_[v];
    double most = 0;
    for (const Node c : variable.columns)
      variable.kurtosis.push_back(most = std::max(most, shape_of(columns[c]).kurtosis));
    variable.present = presence_in(columns[v]);
  });
  observed_share_ = 0;
  for (Node v = 0; v < size(); ++v)
    observed_share_ += shared_rows(Nodes(&v, 1)) / static_cast<double>(rows()) / size();
}

void Design::keep_sample(std::vector<Values> columns, const Rows& sample) {
  for (Values& column : columns)
    sample_.push_back(sample.size() < rows_ ? gather(std::exchange(column, {}), sample)
                                            : std::move(column));
  for (Node v = 0; v < size(); ++v) {
    for (std::uint32_t i = 0; i < sample.size() && !variables_[v].present.empty(); ++i) {
      if (!variables_[v].has(sample[i])) sample_holes_[v].push_back(i);
    }
  }
  if (allowance_.weights.empty()) return;
  sample_roots_ = gather(allowance_.weights, sample);
  const double mean = shape_of(sample_roots_).mean;
  for (double& weight : sample_roots_) weight = std::sqrt(weight / mean);
}

// The sampler knows only plain rows.
bool Design::needs_graph() const {
  return has_curves_ && has_plain_rows_ && observed_share_ < kNearlyComplete;
}

void Design::refit(const Graph& dag, const Rows& order, const Context& context) {
  std::vector<Rows> holes(size());
  for (Node v = 0; v < size(); ++v)
    std::ranges::copy_if(order, std::back_inserter(holes[v]),
                         [&](std::uint32_t r) { return !variables_[v].has(r); });
  Graph confirmed = dag;
  for (const Pair& pair : unconfirmed_edges(*this, dag))
    confirmed.set(pair.first, pair.second, std::nullopt);
  correlations_ = redraw_holes(*this, confirmed, holes, sample_, context);
}

double Design::shared_rows(Nodes nodes) const {
  std::vector<const kernels::Word*> masks;
  for (const Node v : nodes) {
    if (!variables_[v].present.empty()) masks.push_back(variables_[v].present.data());
  }
  if (masks.empty()) return static_cast<double>(rows());
  std::size_t count = 0;
  for (std::size_t w = 0; w < (rows() + 63) / 64; ++w) {
    kernels::Word all = masks[0][w];
    for (const kernels::Word* mask : masks) all &= mask[w];
    count += std::popcount(all);
  }
  return static_cast<double>(count);
}

Rows Design::incomplete_in_sample(Nodes nodes) const {
  Rows rows;
  for (const Node v : nodes) {
    Rows both;
    std::ranges::set_union(rows, sample_holes_[v], std::back_inserter(both));
    rows = std::move(both);
  }
  return rows;
}

void Design::sample_residuals(const PartialRegression& regression, Node column,
                              Values& result) const {
  const Values slopes = regression.slopes(column);
  result = sample_[column];
  for (std::size_t k = 0; k < slopes.size(); ++k)
    add_multiple(result, -slopes[k], sample_[regression.given()[k]]);
}

}  // namespace sepset
