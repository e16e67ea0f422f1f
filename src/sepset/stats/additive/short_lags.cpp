#include "sepset/stats/additive/short_lags.hpp"

#include <cmath>

#include "sepset/data/lags.hpp"
#include "sepset/stats/additive/imputation.hpp"
#include "sepset/stats/additive/innovations.hpp"

namespace sepset {
namespace {

Rows rows_after_another(const Dataset& data) {
  Rows rows;
  for (std::uint32_t r = 0; r < data.rows; ++r) {
    if (data.row_facts.follows(r)) rows.push_back(r);
  }
  return rows;
}

std::vector<Values> without_holes(std::span<const Values> columns, const Context& context) {
  std::vector<Values> filled(columns.begin(), columns.end());
  if (std::ranges::any_of(filled, has_hole)) fill_holes(filled, context);
  return filled;
}

bool is_like_the_row_before(const Values& rest, const Rows& following) {
  constexpr double kLeastAutocorrelation = 0.2;
  constexpr double kLeastZ = 4;
  const double variance = sum_of_products(rest, rest) / static_cast<double>(rest.size());
  if (variance < kDetermined) return false;
  const auto pairs = static_cast<double>(following.size());
  double products = 0;
  for (const std::uint32_t r : following) products += rest[r] * rest[r - 1];
  return products / variance > std::max(kLeastAutocorrelation * pairs, kLeastZ * std::sqrt(pairs));
}

}  // namespace

bool outlasts_lags(const std::vector<Values>& columns, const Dataset& data,
                   const Context& context) {
  const TimeSlices time = time_slices_in(data);
  if (time.empty()) return false;
  const Rows following = rows_after_another(data);
  if (2 * following.size() < data.rows ||
      std::cmp_greater(data.size(), room_for_regressors(following.size())))
    return false;
  std::vector<Values> lines = without_holes(std::span(columns).first(data.size()), context);
  std::vector<Values> past;
  std::vector<Values> rests;
  for (Node v = 0; v < data.size(); ++v)
    (time.is_past(v) ? past : rests).push_back(std::move(lines[v]));
  regress_on(past, rests, context);
  return std::ranges::any_of(
      rests, [&](const Values& rest) { return is_like_the_row_before(rest, following); });
}

void allow_for_short_lags(std::vector<Values>& columns, const Dataset& data, const Trends& trends,
                          RowAllowance& allowance, const Context& context) {
  if (!outlasts_lags(columns, data, context)) return;
  const TimeSlices time = time_slices_in(data);
  const Rows kept = rows_after_another(data);
  Rows before = kept;
  for (std::uint32_t& r : before) --r;
  std::vector<Values> rests = without_holes(columns, context);
  std::vector<Values> step;
  for (const Node v : time.past()) {
    if (time.lag(v) == time.lags()) standardize(step.emplace_back(gather(rests[v], before)));
  }
  // On fewer rows, the columns are no longer quite free of the trends.
  for (const Values& term : trends.terms) standardize(step.emplace_back(gather(term, kept)));
  for (Values& rest : rests) standardize(rest = gather(rest, kept));
  regress_on(step, rests, context);
  allowance.variances_left.resize(columns.size(), 1);
  for (std::size_t c = 0; c < columns.size(); ++c) {
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (std::isnan(columns[c][kept[i]])) rests[c][i] = NAN;
    }
    allowance.variances_left[c] *= standardize_rest(rests[c]);
  }
  columns = std::move(rests);
  allowance.worth *= 1 - static_cast<double>(step.size()) / static_cast<double>(kept.size());
  if (allowance.weights.empty()) return;
  allowance.weights = gather(allowance.weights, kept);
  const double mean = shape_of(allowance.weights).mean;
  for (double& weight : allowance.weights) weight /= mean;
}

}  // namespace sepset
