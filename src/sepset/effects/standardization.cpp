#include "sepset/effects/standardization.hpp"

#include <algorithm>
#include <cmath>

#include "sepset/base/words.hpp"
#include "sepset/effects/exposure_design.hpp"

namespace sepset {
namespace {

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
