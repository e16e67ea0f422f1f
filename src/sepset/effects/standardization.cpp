#include "sepset/effects/standardization.hpp"

#include <algorithm>
#include <cmath>

#include "sepset/base/words.hpp"
#include "sepset/effects/least_squares.hpp"
#include "sepset/stats/common/logistic.hpp"

namespace sepset {
namespace {

constexpr double kRowsForEachTerm = 8;

double risk_at(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }
double total_of(const Values& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

// The log odds of each row, or nothing if the columns predict every row, or the fit fails.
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

// A regression as weighted least squares. For a logistic one, that is its last step.
struct WorkingResponse {
  Values response;
  Values weight;
  bool is_logistic = false;
};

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

// The terms of one regression, and their columns.
class ExposureDesign {
 public:
  ExposureDesign(const StudyVariable& exposure, std::span<const StudyVariable> covariates,
                 const Sampling& sampling)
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

  // Half of the free room is for the exposure.
  void select_for_exposure() {
    const std::size_t most = (terms_.size() + most_ + 1) / 2;
    for (const Values& dose : doses_) dictionary_.select(terms_, dose, sampling_.weight, {}, most);
  }

  void select_for_line(const Values& outcome) {
    Values rest = outcome;
    LeastSquares fit(sampling_.weight);
    build();
    for (const Values& column : columns) fit.add(column);
    add_multiple(rest, -fit.coefficients(outcome)[first_dose], doses_[0]);
    dictionary_.select(terms_, rest, sampling_.weight, {}, most_);
  }

  void select_for(const StudyOutcome& outcome) {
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

  // The intercept and the covariates, the means of the groups, and all that the exposure is in.
  void build() {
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

  LeastSquares fit(const Values& weight) const {
    LeastSquares squares(weight);
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (squares.add(columns[j]) || j < first_dose || j >= first_dose + doses_.size()) continue;
      fail("'{}' does not vary once {} are given, so its effect cannot be told from theirs",
           exposure_.name, covariate_names());
    }
    return squares;
  }

  void require_error(const Influence& estimate) const {
    if (estimate.df > 0) return;
    fail("{} are too few to tell how uncertain the effect of '{}' is",
         counted(sampling_.units(), sampling_.starts.empty() ? "row" : "group"), exposure_.name);
  }

  std::string covariate_names() const {
    std::vector<std::string> names;
    for (const StudyVariable& covariate : covariates_) {
      if (names.empty() || names.back() != covariate.name) names.push_back(covariate.name);
    }
    if (within_) names.emplace_back("the groups");
    return "{" + listing(names, 6) + "}";
  }

  const std::vector<Values>& doses() const { return doses_; }
  double unit() const { return unit_; }
  bool is_within() const { return within_; }

  // Column `first_dose + i` is varying[i].factor times a column of the exposure.
  struct Varying {
    std::size_t dose;
    Values factor;
  };
  std::vector<Values> columns;
  std::vector<Varying> varying;
  std::size_t covariate_columns = 0;
  std::size_t first_dose = 0;

 private:
  std::vector<Values> checked_columns() const {
    const auto width = [](const StudyVariable& v) {
      return v.is_number() ? 1 : v.levels.size() - 1;
    };
    std::size_t count = 1 + width(exposure_);
    for (const StudyVariable& covariate : covariates_) count += width(covariate);
    const std::size_t rows = sampling_.rows();
    if (count > kMostEffectCoefficients || count * rows > kMostEffectCells) {
      fail(
          "the regression on '{}' and {} has {} coefficients and {} rows; the limits are {} "
          "coefficients, and {} for the product; merge levels, or give a smaller set",
          exposure_.name, covariate_names(), count, rows, kMostEffectCoefficients,
          kMostEffectCells);
    }
    if (rows < count + 2) {
      fail("{} are too few for the {} coefficients of a regression on '{}' and {}",
           counted(rows, "usable row"), count, exposure_.name, covariate_names());
    }
    return exposure_.columns();
  }

  // For each covariate's column that has enough rows off its commonest value at every level.
  void give_levels_their_slopes(const StudyOutcome& outcome) {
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

  const StudyVariable& exposure_;
  std::span<const StudyVariable> covariates_;
  const Sampling& sampling_;
  bool within_;
  std::vector<Values> doses_;  // the exposure's columns; a number is standardized
  double unit_ = 1;
  TermDictionary dictionary_;
  std::vector<CovariateTerm> terms_;
  std::size_t most_ = 0;
};

// The mean of a prediction over the rows, with its derivatives by the coefficients.
struct MeanPrediction {
  Values rows;
  Values derivatives;

  MeanPrediction plus(double own, const MeanPrediction& other, double factor) const {
    MeanPrediction sum{Values(rows.size()), Values(derivatives.size())};
    for (const auto& [part, times] : {std::pair(this, own), std::pair(&other, factor)}) {
      add_multiple(sum.rows, times, part->rows);
      add_multiple(sum.derivatives, times, part->derivatives);
    }
    return sum;
  }
};

class OutcomeRegression {
 public:
  OutcomeRegression(const ExposureDesign& design, const StudyOutcome& outcome,
                    const Sampling& sampling)
      : design_(design),
        sampling_(sampling),
        working_(working_response(design.columns, outcome, sampling.weight)),
        fit_(design.fit(working_.weight)),
        coefficients_(fit_.coefficients(working_.response)),
        residuals_(fit_.residuals(working_.response)),
        baseline_(sampling.rows()) {
    for (std::size_t j = 0; j < design.first_dose; ++j)
      add_multiple(baseline_, coefficients_[j], design.columns[j]);
  }

  bool is_logistic() const { return working_.is_logistic; }

  // With every row set to the level of this column of the exposure; kAlone is the reference.
  MeanPrediction at_level(std::size_t dose) const {
    MeanPrediction mean{shift_by(dose), {}};
    add_multiple(mean.rows, 1, baseline_);
    const Values rates = through_link(mean.rows);
    for (std::size_t j = 0; j < design_.first_dose; ++j)
      mean.derivatives.push_back(mean_product(rates, design_.columns[j]));
    for (const auto& [own, factor] : design_.varying)
      mean.derivatives.push_back(own == dose ? mean_product(rates, factor) : 0);
    return mean;
  }

  // The predictions as they are, and their slopes in the user's unit of a numeric exposure.
  std::pair<MeanPrediction, MeanPrediction> with_slopes() const {
    Values shift = shift_by(0);
    MeanPrediction mean{product_of(shift, design_.doses()[0]), {}};
    add_multiple(mean.rows, 1, baseline_);
    const Values rates = through_link(mean.rows);
    MeanPrediction slope{product_of(std::move(shift), rates), {}};
    Values bends(sampling_.rows());
    for (std::size_t r = 0; is_logistic() && r < bends.size(); ++r)
      bends[r] = slope.rows[r] * (1 - 2 * mean.rows[r]);
    for (const Values& column : design_.columns) {
      mean.derivatives.push_back(mean_product(rates, column));
      slope.derivatives.push_back(mean_product(bends, column));
    }
    for (std::size_t i = 0; i < design_.varying.size(); ++i)
      slope.derivatives[design_.first_dose + i] += mean_product(rates, design_.varying[i].factor);
    return {mean, slope.plus(1 / design_.unit(), slope, 0)};
  }

  // The rows are a sample too, so the spread of their predictions adds to the error.
  Influence influence(const MeanPrediction& mean) const {
    Influence found = fit_.influence(mean.derivatives, residuals_, sampling_);
    design_.require_error(found);
    found.value = sampling_.mean(mean.rows);
    const auto rows = static_cast<double>(sampling_.rows());
    for (std::size_t r = 0; r < sampling_.rows(); ++r)
      found.parts[r] += sampling_.weight[r] * (mean.rows[r] - found.value) / rows;
    return found;
  }

  // The slopes in the thirds of a numeric exposure, on the scale of the link, if they differ.
  std::optional<std::array<double, 3>> differing_slopes() const {
    constexpr double kClearly = 1.7;  // times the margin of a 95% interval
    const Values& dose = design_.doses()[0];
    Values sorted = dose;
    std::ranges::sort(sorted);
    LeastSquares bent = fit_;
    for (const std::size_t third : {1, 2}) {
      Values bend = dose;
      for (double& value : bend) value = std::max(value - sorted[third * sorted.size() / 3], 0.0);
      if (design_.is_within()) add_multiple(bend, -1, sampling_.group_means(bend));
      bent.add(bend);
    }
    const Values found = bent.coefficients(working_.response);
    const Values residuals = bent.residuals(working_.response);
    const std::size_t first = coefficients_.size();
    for (const auto& [lower, upper] : {std::pair(1.0, 1.0), std::pair(1.0, -1.0)}) {
      Values derivatives(first);
      derivatives.insert(derivatives.end(), {lower, upper});
      const Influence change = bent.influence(derivatives, residuals, sampling_);
      const double size = std::abs(sum_of_products(derivatives, found));
      if (change.df == 0 || size < 1e-6 * std::abs(found[design_.first_dose]) ||
          size <= kClearly * interval_of(change, sampling_).upper)
        continue;
      const double low = found[design_.first_dose] / design_.unit();
      const double middle = low + found[first] / design_.unit();
      return std::array{low, middle, middle + found[first + 1] / design_.unit()};
    }
    return std::nullopt;
  }

 private:
  Values shift_by(std::size_t dose) const {
    Values shift(sampling_.rows());
    for (std::size_t i = 0; i < design_.varying.size(); ++i) {
      if (design_.varying[i].dose == dose)
        add_multiple(shift, coefficients_[design_.first_dose + i], design_.varying[i].factor);
    }
    return shift;
  }

  // Turns scores into predictions, and returns the derivatives of that.
  Values through_link(Values& scores) const {
    Values rates(scores.size(), 1);
    for (std::size_t r = 0; is_logistic() && r < scores.size(); ++r) {
      scores[r] = risk_at(scores[r]);
      rates[r] = scores[r] * (1 - scores[r]);
    }
    return rates;
  }

  double mean_product(const Values& a, const Values& b) const {
    return sampling_.mean(product_of(a, b));
  }

  const ExposureDesign& design_;
  const Sampling& sampling_;
  WorkingResponse working_;
  LeastSquares fit_;
  Values coefficients_;
  Values residuals_;
  Values baseline_;  // the scores without the exposure
};

void add_slope(Standardization& result, const OutcomeRegression& regression,
               const StudyVariable& exposure, const StudyOutcome& outcome,
               const Sampling& sampling) {
  const auto [mean, slope] = regression.with_slopes();
  AverageEffect effect{regression.influence(slope)};
  if (regression.is_logistic()) {
    const double risk = sampling.mean(mean.rows);
    const double relative = effect.difference.value / risk;
    effect.log_ratio = regression.influence(slope.plus(1 / risk, mean, -relative / risk));
    effect.log_ratio->value = relative;
  }
  result.effects.push_back(std::move(effect));
  const auto slopes = regression.differing_slopes();
  if (!slopes) return;
  result.cautions.push_back(fmt::format(
      "the effect of {} on {} is curved, so this is an average of slopes: in the lower, middle and "
      "upper third of {} they are about {:.2g}, {:.2g} and {:.2g}{}",
      exposure.name, outcome.name, exposure.name, (*slopes)[0], (*slopes)[1], (*slopes)[2],
      regression.is_logistic() ? " in log odds" : ""));
}

void add_contrasts(Standardization& result, const OutcomeRegression& regression,
                   const StudyVariable& exposure, const StudyOutcome& outcome,
                   const Sampling& sampling) {
  const std::size_t levels = exposure.levels.size();
  Values rows(levels);
  Values events(levels);
  for (std::size_t r = 0; r < sampling.rows(); ++r) {
    ++rows[static_cast<std::size_t>(exposure.values[r])];
    events[static_cast<std::size_t>(exposure.values[r])] += outcome.values[r];
  }
  Values unseen(levels);
  for (std::size_t level = 0; outcome.is_event && level < levels; ++level) {
    if (events[level] > 0 && events[level] < rows[level]) continue;
    unseen[level] = 2 / std::pow(rows[level] + 2, 2);
    result.cautions.push_back(
        fmt::format("{} {} row with {}={} (separation), so the interval is rough", outcome.name,
                    events[level] > 0 ? "occurs in every" : "occurs in no", exposure.name,
                    exposure.levels[level]));
  }
  const MeanPrediction reference = regression.at_level(kAlone);
  const double base = sampling.mean(reference.rows);
  for (std::size_t level = 1; level < levels; ++level) {
    const MeanPrediction own = regression.at_level(level - 1);
    AverageEffect effect{regression.influence(own.plus(1, reference, -1))};
    effect.unseen_variance = unseen[0] + unseen[level];
    if (regression.is_logistic() && events[0] > 0 && events[level] > 0) {
      const double risk = sampling.mean(own.rows);
      effect.log_ratio = regression.influence(own.plus(1 / risk, reference, -1 / base));
      effect.log_ratio->value = std::log(risk / base);
    }
    result.effects.push_back(std::move(effect));
  }
}

// The design must have only the terms that were selected for the exposure.
std::optional<std::string> poor_overlap(const ExposureDesign& design, const StudyVariable& exposure,
                                        const Sampling& sampling) {
  constexpr double kLittle = 0.05;
  constexpr double kManyRows = 0.1;
  const auto covariates = std::span(design.columns).first(design.covariate_columns);
  if (covariates.size() == 1) return std::nullopt;
  if (exposure.is_number()) {
    LeastSquares fit(sampling.weight);
    for (const Values& column : covariates) fit.add(column);
    const Values rest = fit.residuals(design.doses()[0]);
    const double left = sampling.mean(product_of(rest, rest));
    if (left >= kLittle) return std::nullopt;
    return fmt::format("overlap is poor: {} leave only {:.2g}% of the variance of {}",
                       design.covariate_names(), 100 * left, exposure.name);
  }
  for (std::size_t level = 0; level < exposure.levels.size(); ++level) {
    Values has = exposure.values;
    for (double& value : has) value = value == static_cast<double>(level) ? 1 : 0;
    const double rare = kLittle * sampling.mean(has);
    if (const auto scores = logistic_scores(covariates, has, sampling.weight)) {
      for (std::size_t r = 0; r < has.size(); ++r) has[r] = risk_at((*scores)[r]) < rare ? 1 : 0;
    } else {
      for (double& value : has) value = 1 - value;
    }
    if (sampling.mean(has) < kManyRows) continue;
    return fmt::format(
        "overlap is poor: given {}, {:.0f}% of the rows had next to no chance of {}={}, so their "
        "effect is extrapolated",
        design.covariate_names(), 100 * sampling.mean(has), exposure.name, exposure.levels[level]);
  }
  return std::nullopt;
}

}  // namespace

bool varies_within_groups(const StudyVariable& variable, const Sampling& sampling) {
  constexpr double kLeastShare = 0.01;
  if (sampling.starts.empty()) return false;
  const auto varies = [&](Values column) {
    standardize(column);
    add_multiple(column, -1, sampling.group_means(column));
    return sampling.mean(product_of(column, column)) > kLeastShare;
  };
  return std::ranges::all_of(variable.columns(), varies);
}

Standardization standardize_over(const StudyVariable& exposure, const StudyOutcome& outcome,
                                 std::span<const StudyVariable> covariates,
                                 const Sampling& sampling) {
  Standardization result;
  ExposureDesign design(exposure, covariates, sampling);
  design.select_for_exposure();
  design.build();
  if (auto caution = poor_overlap(design, exposure, sampling))
    result.cautions.push_back(std::move(*caution));
  design.select_for(outcome);
  design.build();
  const OutcomeRegression regression(design, outcome, sampling);
  if (outcome.is_event && !regression.is_logistic()) {
    result.cautions.push_back(fmt::format(
        "the predictors tell exactly where {} occurs (separation), so the regression is linear and "
        "not logistic",
        outcome.name));
  }
  (exposure.is_number() ? add_slope : add_contrasts)(result, regression, exposure, outcome,
                                                     sampling);
  return result;
}

std::vector<Influence> common_slopes(const StudyVariable& predictor,
                                     std::span<const Values> outcomes,
                                     std::span<const StudyVariable> covariates,
                                     const Sampling& sampling) {
  ExposureDesign design(predictor, covariates, sampling);
  design.select_for_exposure();
  for (const Values& outcome : outcomes) design.select_for_line(outcome);
  design.build();
  std::vector<Influence> slopes;
  for (const Values& outcome : outcomes) {
    const OutcomeRegression regression(design, {"", outcome}, sampling);
    slopes.push_back(regression.influence(regression.with_slopes().second));
  }
  return slopes;
}

}  // namespace sepset
