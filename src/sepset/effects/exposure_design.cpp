#include "sepset/effects/exposure_design.hpp"

#include <algorithm>

#include "sepset/base/words.hpp"
#include "sepset/stats/common/logistic.hpp"

namespace sepset {
namespace {

constexpr double kRowsForEachTerm = 8;

}  // namespace

std::optional<Values> logistic_scores(std::span<const Values> columns, const Values& events,
                                      const Values& weight) {
  Column response{ColumnKind::label, {"0", "1"}, {events.begin(), events.end()}, {}};
  MultinomialLogit model(response, throw_if_cancelled, weight);
  LeastSquares independent(weight);
  std::vector<const Values*> kept;
  for (const Values& column : columns) {
    if (!independent.add(column)) continue;
    if (!kept.empty()) model.add_predictor(column);  // the first is the model's own intercept
    kept.push_back(&column);
  }
  const auto rows = static_cast<double>(events.size());
  if (!model.maximize(1e-9 * rows, 60) || model.log_likelihood() > -0.5) return std::nullopt;
  Values scores(events.size());
  for (std::size_t j = 0; j < kept.size(); ++j)
    add_multiple(scores, model.coefficients()[j], *kept[j]);
  return scores;
}

WorkingResponse working_response(std::span<const Values> columns, const StudyOutcome& outcome,
                                 const Values& weight) {
  WorkingResponse working{outcome.values, weight};
  const auto scores =
      outcome.is_event ? logistic_scores(columns, outcome.values, weight) : std::nullopt;
  if (!scores) return working;
  working.is_logistic = true;
  for (std::size_t r = 0; r < weight.size(); ++r) {
    const double risk = risk_at((*scores)[r]);
    const double variance = std::max(risk * (1 - risk), 1e-9);
    working.response[r] = (*scores)[r] + (outcome.values[r] - risk) / variance;
    working.weight[r] *= variance;
  }
  return working;
}

ExposureDesign::ExposureDesign(const StudyVariable& exposure,
                               std::span<const StudyVariable> covariates, const Sampling& sampling)
    : exposure_(exposure),
      covariates_(covariates),
      sampling_(sampling),
      within_(varies_within_groups(exposure, sampling)),
      doses_(checked_columns()),
      dictionary_(covariates, doses_[0], sampling, within_) {
  if (exposure.is_number()) {
    unit_ = shape_of(doses_[0]).deviation;
    standardize(doses_[0]);
  }
  for (std::size_t f = 0; f < dictionary_.lines(); ++f) terms_.push_back({f});
  const double cells = static_cast<double>(kMostEffectCells) /
                       static_cast<double>(sampling.rows()) / (within_ ? 2 : 1);
  const double room = std::min({static_cast<double>(sampling.rows()) / kRowsForEachTerm, cells,
                                static_cast<double>(kMostEffectCoefficients)});
  most_ = static_cast<std::size_t>(room);
  if (!within_) most_ = std::min(most_, sampling.units() / 3);
}

void ExposureDesign::select_for_exposure() {
  const std::size_t most = (terms_.size() + most_ + 1) / 2;
  for (const Values& dose : doses_) dictionary_.select(terms_, dose, sampling_.weight, {}, most);
}

void ExposureDesign::select_for_line(const Values& outcome) {
  Values rest = outcome;
  LeastSquares fit(sampling_.weight);
  build();
  for (const Values& column : columns) fit.add(column);
  add_multiple(rest, -fit.coefficients(outcome)[first_dose], doses_[0]);
  dictionary_.select(terms_, rest, sampling_.weight, {}, most_);
}

void ExposureDesign::select_for(const StudyOutcome& outcome) {
  if (!exposure_.is_number()) give_levels_their_slopes(outcome);
  if (outcome.is_event) {
    const double events = total_of(outcome.values);
    const double rarer = std::min(events, static_cast<double>(sampling_.rows()) - events);
    most_ = std::min(most_, static_cast<std::size_t>(rarer / 4));
    build();
  }
  const WorkingResponse working = working_response(columns, outcome, sampling_.weight);
  dictionary_.select(terms_, working.response, working.weight, doses_, most_);
}

void ExposureDesign::build() {
  columns = {Values(sampling_.rows(), 1)};
  varying.clear();
  for (std::size_t k = 0; k < doses_.size(); ++k) varying.push_back({k, columns[0]});
  std::ranges::sort(terms_, {}, [](const auto& t) { return std::pair(t.function, t.times); });
  for (const auto& [function, times] : terms_) {
    Values values = dictionary_.values(function);
    standardize(values);
    if (times == kAlone) {
      columns.push_back(std::move(values));
    } else {
      varying.push_back({times, std::move(values)});
    }
  }
  covariate_columns = columns.size();
  std::vector<Values> products;
  products.reserve(varying.size());
  for (const auto& [dose, factor] : varying) products.push_back(product_of(factor, doses_[dose]));
  if (within_) {
    for (std::size_t j = 1; j < covariate_columns; ++j)
      columns.push_back(sampling_.group_means(columns[j]));
    for (const Values& product : products) columns.push_back(sampling_.group_means(product));
  }
  first_dose = columns.size();
  std::ranges::move(products, std::back_inserter(columns));
}

LeastSquares ExposureDesign::fit(const Values& weight) const {
  LeastSquares squares(weight);
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (squares.add(columns[j]) || j < first_dose || j >= first_dose + doses_.size()) continue;
    if (covariates_.empty() && !within_)
      fail("'{}' hardly varies in the rows that carry the weight", exposure_.name);
    fail("'{}' does not vary once {} are given, so its effect cannot be told from theirs",
         exposure_.name, covariate_names());
  }
  return squares;
}

void ExposureDesign::require_error(const Influence& estimate) const {
  if (estimate.df > 0) return;
  fail("{} are too few to tell how uncertain the effect of '{}' is",
       counted(sampling_.units(), sampling_.starts.empty() ? "row" : "group"), exposure_.name);
}

std::string ExposureDesign::covariate_names() const {
  std::vector<std::string> names;
  for (const StudyVariable& covariate : covariates_) {
    if (names.empty() || names.back() != covariate.name) names.push_back(covariate.name);
  }
  if (within_) names.emplace_back("the groups");
  return "{" + listing(names, 6) + "}";
}

std::vector<Values> ExposureDesign::checked_columns() const {
  const auto width = [](const StudyVariable& v) { return v.is_number() ? 1 : v.levels.size() - 1; };
  std::size_t count = 1 + width(exposure_);
  for (const StudyVariable& covariate : covariates_) count += width(covariate);
  const std::size_t rows = sampling_.rows();
  if (count > kMostEffectCoefficients || count * rows > kMostEffectCells) {
    fail(
        "the regression on '{}' and {} has {} coefficients and {} rows; the limits are {} "
        "coefficients, and {} for the product; merge levels, or give a smaller set",
        exposure_.name, covariate_names(), count, rows, kMostEffectCoefficients, kMostEffectCells);
  }
  if (rows < count + 2) {
    fail("{} are too few for the {} coefficients of a regression on '{}' and {}",
         counted(rows, "usable row"), count, exposure_.name, covariate_names());
  }
  return exposure_.columns();
}

void ExposureDesign::give_levels_their_slopes(const StudyOutcome& outcome) {
  constexpr double kFewestInCell = 5;
  const std::size_t levels = exposure_.levels.size();
  const auto fewest = [&](auto&& side) {
    Values counts(2 * levels);
    for (std::size_t r = 0; r < sampling_.rows(); ++r)
      ++counts[2 * static_cast<std::size_t>(exposure_.values[r]) + (side(r) ? 1 : 0)];
    return std::ranges::min(counts);
  };
  const std::size_t lines = dictionary_.lines();
  const double least = outcome.is_event ? fewest([&](auto r) { return outcome.values[r] > 0; })
                                        : 2 * fewest([](auto r) { return r % 2 == 0; });
  if (least < kRowsForEachTerm * static_cast<double>(lines + 1) ||
      terms_.size() + lines * doses_.size() > most_)
    return;
  for (std::size_t f = 0; f < lines; ++f) {
    const Values line = dictionary_.values(f);
    if (fewest([&](auto r) { return line[r] > 0; }) < kFewestInCell) continue;
    for (std::size_t k = 0; k < doses_.size(); ++k) terms_.push_back({f, k});
  }
}

}  // namespace sepset
