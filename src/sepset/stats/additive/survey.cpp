#include "sepset/stats/additive/survey.hpp"

#include <cmath>

#include "sepset/data/lags.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/stats/additive/curve_terms.hpp"
#include "sepset/stats/additive/imputation.hpp"
#include "sepset/stats/additive/row_allowance.hpp"
#include "sepset/stats/additive/scale_choice.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/common/embedding.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostRowsForScales = 2000;
// The search for curves takes so many rows times pairs, but at least kFewestScreenedRows rows.
constexpr double kScreeningWork = 2e9;
constexpr double kFewestScreenedRows = 200;
constexpr double kChanceOfFalseCurves = 0.002;
// Up to here, one curve gives all columns their terms, as a curve may show only beside other
// parents.
constexpr Node kMostColumnsAllCurved = 150;
constexpr std::size_t kPartners = 3;
constexpr Node kColumnsForAChanceSkew = 100;

std::vector<std::vector<Node>> closest_partners(const std::vector<Values>& columns,
                                                const Context& context) {
  std::vector<std::vector<Node>> partners(columns.size());
  for_each_product_row<float>(
      columns, columns, context, [&](std::size_t v, std::span<const double> products) {
        // A correlation of three standard errors.
        const double least = 3 * std::sqrt(static_cast<double>(columns[v].size()));
        std::vector<std::pair<float, Node>> ranked;
        for (std::size_t u = 0; u < products.size(); ++u) {
          if (u != v && std::abs(products[u]) > least)
            ranked.emplace_back(-std::abs(products[u]), u);
        }
        std::ranges::sort(ranked);
        for (std::size_t i = 0; i < std::min(ranked.size(), kPartners); ++i)
          partners[v].push_back(ranked[i].second);
      });
  return partners;
}

class Surveyor {
 public:
  Surveyor(const Dataset& data, Survey& plan, const Context& context)
      : data_(data), plan_(plan), context_(context), time_(time_slices_in(data)) {}

  void choose_scales() {
    const LevelOrders orders = judge_level_orders(data_, context_);
    context_.parallel_for(data_.size(), [&](std::size_t v, int) {
      const Column& column = data_.columns[v];
      ColumnPlan& own = plan_.columns[v];
      if (column.is_categorical() && !orders.ordered[v]) {
        own.scale = Scale::labels;
      } else if (time_.lag(v) == 0) {
        own.gaussian = !column.is_categorical() && has_gaussian_values(v, 1);
      }
    });
    excuse_skew_by_chance();
    share_plans_with_lags();
    if (std::ranges::all_of(plan_.columns, &ColumnPlan::gaussian)) return;
    std::vector<Readings> readings = read(std::min(kMostRowsForScales, screened_rows()));
    excuse_skew_by_selection(readings);
    std::vector<std::vector<Node>> partners = partners_in(readings);
    for (const Node v : time_.past()) {
      if (time_.lag(v) > 0) partners[v].clear();
    }
    const std::vector<bool> by_scores = prefer_scores(readings, partners, context_);
    const RowFacts& facts = data_.row_facts;
    Rows first(facts.is_serial || facts.lags > 0 || facts.groups() > 1
                   ? std::min(data_.rows, kMostSampledRows)
                   : 0);
    std::iota(first.begin(), first.end(), 0);
    context_.parallel_for(data_.size(), [&](std::size_t v, int) {
      const Column& column = data_.columns[v];
      if (!by_scores[v] || time_.lag(v) > 0 || column.keeps_scale) return;
      if (first.empty() ||
          !steps_favour_values(read_column(column, first, plan_.wild.by_node[v], true), facts))
        plan_.columns[v].scale = Scale::scores;
    });
    share_plans_with_lags();
  }

  void find_time_terms() {
    if (time_.empty()) return;
    const Rows all = sample_rows(data_, data_.rows);
    plan_.trends = find_trends(data_, [&](Node v) {
      const Scale scale = plan_.columns[v].scale;
      if (scale == Scale::labels) return Values();
      return read_column(data_.columns[v], all, plan_.wild.by_node[v], scale == Scale::scores)
          .normal();
    });
  }

  void find_curves() {
    const std::size_t count = std::min<std::size_t>(curve_terms_for(screened_rows()),
                                                    data_.size() > kMostColumnsAllCurved ? 2 : 4);
    if (count == 0 || data_.size() < 2 || context_.should_stop()) return;
    std::vector<Readings> readings = read(screened_rows());
    const std::size_t rows = readings[0].values.size();
    std::vector<Values> responses;
    responses.reserve(readings.size());
    for (Node v = 0; v < data_.size(); ++v)
      responses.push_back(plan_.columns[v].scale == Scale::scores ? readings[v].scores
                                                                  : readings[v].values);
    complete(responses);
    std::vector<std::vector<Values>> terms_of(data_.size());
    std::vector<Values> observed_of(data_.size());
    context_.parallel_for(terms_of.size(), [&](std::size_t v, int) {
      const Readings own = std::move(readings[v]);
      const Scale scale = plan_.columns[v].scale;
      if (scale == Scale::labels) return;
      terms_of[v] =
          has_many_holes(v)
              ? curve_terms(responses[v], responses[v], count, {})
              : curve_terms(scale == Scale::scores ? own.scores : own.values, own.normal(), count,
                            scale == Scale::scores ? own.values : own.scores);
      for (Values& term : terms_of[v]) {
        term = zero_filled(std::move(term));
        observed_of[v].push_back(sum_of_products(term, term));
      }
    });
    std::vector<Values> terms;
    Values observed;
    std::vector<std::size_t> first{0};
    for (Node v = 0; v < data_.size(); ++v) {
      std::ranges::move(terms_of[v], std::back_inserter(terms));
      std::ranges::copy(observed_of[v], std::back_inserter(observed));
      first.push_back(terms.size());
    }
    add_rests(responses);
    const double log_level =
        std::log(kChanceOfFalseCurves / static_cast<double>(responses.size()) / data_.size());
    std::vector<NodeSet> curved(responses.size());
    for_each_product_row<float>(
        responses, terms, context_, [&](std::size_t i, std::span<const double> products) {
          const auto response = static_cast<Node>(i) % data_.size();
          const bool is_rest = std::cmp_greater_equal(i, data_.size());
          if (!time_.empty() && (!is_rest || time_.lag(response) > 0)) return;
          const double variance =
              sum_of_products(responses[i], responses[i]) / static_cast<double>(rows);
          for (Node v = 0; v < data_.size(); ++v) {
            if (response == v || variance < kDetermined) continue;
            double statistic = 0;
            for (std::size_t t = first[v]; t < first[v + 1]; ++t)
              statistic += products[t] * products[t] / observed[t] / variance;
            if (statistic > -2 * log_level &&
                log_chi_squared_tail(statistic, static_cast<double>(first[v + 1] - first[v])) <
                    log_level)
              curved[i].push_back(v);
          }
        });
    for (const NodeSet& nodes : curved) {
      if (nodes.empty()) continue;
      for (const Node v : data_.size() > kMostColumnsAllCurved ? nodes : all_nodes(data_.size()))
        plan_.columns[v].may_curve = plan_.columns[v].scale != Scale::labels;
    }
  }

 private:
  // Of a thousand Gaussian columns, about one fails the check.
  void excuse_skew_by_chance() {
    NodeSet failed = all_nodes(data_.size());
    std::erase_if(failed, [&](Node v) { return plan_.columns[v].gaussian; });
    const auto is_chance = [&](Node v) {
      return !data_.is_categorical(v) && has_gaussian_values(v, data_.size());
    };
    if (std::ssize(failed) > 1 + data_.size() / kColumnsForAChanceSkew ||
        !std::ranges::all_of(failed, is_chance))
      return;
    for (const Node v : failed) plan_.columns[v].gaussian = true;
  }

  bool has_gaussian_values(Node v, std::size_t among) const {
    const auto values_of = [&](Node u) {
      return read_column(data_.columns[u], plan_.sample, plan_.wild.by_node[u], false).values;
    };
    Values values = values_of(v);
    if (looks_gaussian(values, among)) return true;
    if (time_.empty() || time_.is_past(v)) return false;
    const Values before = values_of(time_.with_lag(v, 1));
    add_multiple(
        values, -sum_of_products(zero_filled(values), zero_filled(before)) / shape_of(before).count,
        before);
    standardize(values);
    return looks_gaussian(values, among);
  }

  void share_plans_with_lags() {
    for (const Node v : time_.past()) plan_.columns[v] = plan_.columns[time_.variable(v)];
  }

  std::size_t screened_rows() const {
    const double pairs = std::pow(data_.size(), 2);
    return std::min(plan_.sample.size(), static_cast<std::size_t>(std::max(kScreeningWork / pairs,
                                                                           kFewestScreenedRows)));
  }

  // Labels stand here for whether a row has their commonest level.
  std::vector<Readings> read(std::size_t count) const {
    const Rows rows =
        count < plan_.sample.size() ? representative_rows(data_, count) : plan_.sample;
    std::vector<Readings> readings(data_.size());
    context_.parallel_for(readings.size(), [&](std::size_t v, int) {
      const Column& column = data_.columns[v];
      if (plan_.columns[v].scale != Scale::labels) {
        readings[v] = read_column(column, rows, plan_.wild.by_node[v], !plan_.columns[v].gaussian);
        return;
      }
      const Level commonest = column.levels.empty() ? 0 : levels_by_count(column)[0];
      for (const std::uint32_t r : rows) {
        const Level code = column.codes[r];
        readings[v].values.push_back(code == column.levels.size() ? NAN
                                                                  : (code == commonest ? 1 : 0));
      }
      standardize(readings[v].values);
      readings[v].reliability = 0;
    });
    return readings;
  }

  std::vector<std::vector<Node>> partners_in(const std::vector<Readings>& readings) const {
    std::vector<Values> columns;
    columns.reserve(readings.size());
    for (const Readings& own : readings) columns.push_back(zero_filled(own.normal()));
    return closest_partners(columns, context_);
  }

  bool can_complete() const { return data_.size() <= kMostColumnsAllCurved; }
  bool has_many_holes(Node v) const {
    return can_complete() && data_.observed_share(v) < kNearlyComplete;
  }

  // Where an effect of a column decides which of its cells are missing, the others look skewed and
  // curved. With holes drawn from a linear Gaussian model, they do so only if that model is wrong.
  void complete(std::vector<Values>& columns) const {
    if (!all_complete(data_, data_.file_order) && can_complete()) draw_holes(columns, context_);
    context_.parallel_for(columns.size(), [&](std::size_t v, int) {
      standardize(columns[v] = zero_filled(std::move(columns[v])));
    });
  }

  void excuse_skew_by_selection(std::vector<Readings>& readings) {
    NodeSet suspects = all_nodes(data_.size());
    std::erase_if(suspects, [&](Node v) {
      return plan_.columns[v].gaussian || readings[v].is_coarse() || !has_many_holes(v);
    });
    if (suspects.empty()) return;
    std::vector<Values> columns;
    columns.reserve(readings.size());
    for (const Readings& own : readings) columns.push_back(own.values);
    complete(columns);
    for (const Node v : suspects) {
      if (!looks_gaussian(columns[v])) continue;
      plan_.columns[v].gaussian = true;
      readings[v].scores.clear();
    }
  }

  // Appends what each column's closest partners leave of it.
  void add_rests(std::vector<Values>& columns) const {
    const std::vector<std::vector<Node>> partners = closest_partners(columns, context_);
    columns.resize(2 * partners.size());
    context_.parallel_for(partners.size(), [&](std::size_t v, int) {
      const std::vector<Node>& own = partners[v];
      Cholesky factor;
      factor.factor(own.size(), [&](std::size_t i, std::size_t j) {
        return sum_of_products(columns[own[i]], columns[own[j]]);
      });
      Values slopes;
      for (const Node u : own) slopes.push_back(sum_of_products(columns[v], columns[u]));
      factor.solve(slopes.data());
      Values rest = columns[v];
      for (std::size_t i = 0; i < own.size(); ++i) add_multiple(rest, -slopes[i], columns[own[i]]);
      columns[partners.size() + v] = std::move(rest);
    });
  }

  const Dataset& data_;
  Survey& plan_;
  const Context& context_;
  TimeSlices time_;
};

}  // namespace

Survey survey_as_linear(const Dataset& data) {
  return {std::vector<ColumnPlan>(data.size()),
          {std::vector<Rows>(data.size()), {}},
          sample_rows(data, kMostSampledRows)};
}

Survey survey(const Dataset& data, const Context& context) {
  Survey plan = survey_as_linear(data);
  plan.wild = find_wild_cells(data, plan.sample, context);
  if (!data.row_facts.weight.empty()) plan.sample = representative_rows(data, kMostSampledRows);
  Surveyor surveyor(data, plan, context);
  surveyor.choose_scales();
  surveyor.find_time_terms();
  surveyor.find_curves();
  return plan;
}

bool is_plain(const Dataset& data, const Survey& plan) {
  return plan.wild.rows.empty() && are_plain(data.row_facts) &&
         all_complete(data, data.file_order) && plan.trends.terms.empty() &&
         std::ranges::all_of(plan.columns, [](const ColumnPlan& column) {
           return column.scale == Scale::values && column.gaussian && !column.may_curve;
         });
}

}  // namespace sepset
