#include "sepset/effects/estimation.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/effects/least_squares.hpp"
#include "sepset/effects/standardization.hpp"
#include "sepset/kernels/matrix.hpp"

namespace sepset {
namespace {

bool acts_on(const Regime& regime, const std::string& name) {
  return std::ranges::count(regime.targets, name) > 0;
}

std::size_t level_named(const StudyVariable& variable, const std::string& word,
                        std::string_view option) {
  if (variable.is_number())
    fail("{} takes a level, and '{}' holds numbers; see --categorical", option, variable.name);
  const std::vector<std::string>& levels = variable.levels;
  auto found = std::ranges::find(levels, word);
  if (const std::optional<double> number = parse_number(word); number && found == levels.end())
    found =
        std::ranges::find_if(levels, [&](auto& level) { return parse_number(level) == number; });
  if (found == levels.end()) {
    fail("{}: '{}' is never '{}' in the usable rows; it has {}", option, variable.name, word,
         listing(levels));
  }
  return found - levels.begin();
}

void require_two_values(const StudyVariable& variable) {
  if (shape_of(variable.values).deviation > 0) return;
  fail("'{}' is constant in the {}", variable.name, counted(variable.values.size(), "usable row"));
}

StudyVariable exposure_of(const Dataset& data, const StudyRows& rows,
                          const EffectQuestion& question) {
  const bool is_ordered =
      data.columns[data.names.at(question.exposure)].kind == ColumnKind::ordered;
  StudyVariable exposure = question.reference || is_ordered ? rows.variable(question.exposure)
                                                            : rows.measure(question.exposure);
  if (!question.reference) return exposure;
  const std::size_t first = level_named(exposure, *question.reference, "--reference");
  const auto place = exposure.levels.begin() + static_cast<std::ptrdiff_t>(first);
  std::rotate(exposure.levels.begin(), place, place + 1);
  const auto code = static_cast<double>(first);
  for (double& value : exposure.values) value = value == code ? 0 : value + (value < code ? 1 : 0);
  return exposure;
}

// The levels whose risks are wanted. A number has one entry, for its mean.
std::vector<std::size_t> events_of(const StudyVariable& outcome, const EffectQuestion& question) {
  if (question.event) return {level_named(outcome, *question.event, "--event")};
  if (outcome.is_number()) return {0};
  if (outcome.levels.size() <= 2) return {outcome.levels.size() - 1};
  if (outcome.levels.size() > kMostOutcomeLevels) {
    fail("'{}' has {} levels, and the limit for an outcome is {}; choose one with --event",
         outcome.name, outcome.levels.size(), kMostOutcomeLevels);
  }
  std::vector<std::size_t> all(outcome.levels.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  return all;
}

StudyOutcome as_outcome(const StudyVariable& variable, std::size_t level) {
  if (variable.is_number()) return {variable.name, variable.values};
  StudyOutcome event{variable.name + "=" + variable.levels[level], variable.values, true};
  for (double& value : event.values) value = value == static_cast<double>(level) ? 1 : 0;
  return event;
}

// The estimates of a recipe on the rows of some regimes.
class RecipeEstimator {
 public:
  RecipeEstimator(const Dataset& data, const EffectQuestion& question, const EffectRecipe& recipe,
                  const std::vector<bool>& usable)
      : recipe_(recipe),
        rows_(data, question, recipe, usable),
        sampling_(rows_.sampling()),
        exposure_(exposure_of(data, rows_, question)),
        covariates_(rows_.covariates(recipe.set)) {
    const StudyVariable outcome =
        question.event ? rows_.variable(question.outcome) : rows_.measure(question.outcome);
    require_two_values(exposure_);
    require_two_values(outcome);
    result.rows = rows_.account();
    if (exposure_.is_number() && data.is_categorical(data.names.at(exposure_.name))) {
      caution(fmt::format("{} is taken as a dose; --reference LEVEL compares its levels",
                          exposure_.name));
    }
    for (const std::size_t event : events_of(outcome, question)) {
      std::vector<EffectContrast> found = contrasts(as_outcome(outcome, event));
      for (std::size_t k = 0; k < found.size(); ++k) {
        if (!outcome.is_number()) found[k].event = outcome.levels[event];
        if (!exposure_.is_number()) {
          found[k].level = exposure_.levels[k + 1];
          found[k].reference = exposure_.levels[0];
        }
        if (!std::isfinite(found[k].difference.se))
          fail("the effect is past the range of numbers; change the unit of '{}' or '{}'",
               exposure_.name, outcome.name);
        result.contrasts.push_back(std::move(found[k]));
      }
    }
  }

  EffectEstimates result;

 private:
  void caution(std::string text) {
    if (std::ranges::count(result.cautions, text) == 0) result.cautions.push_back(std::move(text));
  }

  std::vector<AverageEffect> regress(const StudyVariable& cause, const StudyOutcome& outcome,
                                     std::span<const StudyVariable> covariates) {
    Standardization found = standardize_over(cause, outcome, covariates, sampling_);
    for (std::string& text : found.cautions) caution(std::move(text));
    return std::move(found.effects);
  }

  std::vector<EffectContrast> contrasts(const StudyOutcome& outcome) {
    if (recipe_.method == EffectMethod::no_path)
      return std::vector<EffectContrast>(exposure_.is_number() ? 1 : exposure_.levels.size() - 1);
    if (recipe_.method == EffectMethod::instrument) return {by_instrument(outcome)};
    std::vector<EffectContrast> found;
    for (const AverageEffect& effect : recipe_.method == EffectMethod::front_door
                                           ? by_front_door(outcome)
                                           : regress(exposure_, outcome, covariates_)) {
      Interval own = interval_of(effect.difference, sampling_);
      if (effect.unseen_variance > 0) {
        own.se = std::sqrt(own.se * own.se + effect.unseen_variance);
        own.lower = own.estimate - critical_value(own.df) * own.se;
        own.upper = 2 * own.estimate - own.lower;
      }
      if (outcome.is_event && !exposure_.is_number()) {
        own.lower = std::max(own.lower, -1.0);
        own.upper = std::min(own.upper, 1.0);
      }
      found.push_back({.difference = own});
      if (!effect.log_ratio) continue;
      const Interval log = interval_of(*effect.log_ratio, sampling_);
      found.back().ratio = {std::exp(log.estimate), log.se, std::exp(log.lower),
                            std::exp(log.upper), log.df};
    }
    return found;
  }

  // By its levels, unless some are too rare for that.
  StudyVariable mediator_named(const std::string& name) const {
    constexpr double kFewestRows = 10;
    StudyVariable mediator = rows_.variable(name);
    require_two_values(mediator);
    if (mediator.is_number()) return mediator;
    Values counts(mediator.levels.size());
    for (const double code : mediator.values) ++counts[static_cast<std::size_t>(code)];
    return std::ranges::min(counts) < kFewestRows ? rows_.measure(name) : mediator;
  }

  std::vector<AverageEffect> by_front_door(const StudyOutcome& outcome) {
    std::vector<AverageEffect> sums;
    for (const std::string& name : recipe_.through) {
      const StudyVariable mediator = mediator_named(name);
      std::vector<StudyVariable> held = covariates_;
      held.push_back(exposure_);
      for (const std::string& other : recipe_.through) {
        if (other != name) held.push_back(rows_.variable(other));
      }
      const std::vector<AverageEffect> onward = regress(mediator, outcome, held);
      for (std::size_t m = 0; m < onward.size(); ++m) {
        const auto into = regress(exposure_, as_outcome(mediator, m + 1), covariates_);
        sums.resize(into.size());
        for (std::size_t k = 0; k < into.size(); ++k) {
          const Influence& first = into[k].difference;
          const Influence& second = onward[m].difference;
          sums[k].difference.value += first.value * second.value;
          sums[k].difference.depend_on(first, second.value);
          sums[k].difference.depend_on(second, first.value);
        }
      }
    }
    return sums;
  }

  StudyVariable joined_instruments() const {
    std::vector<Values> columns;
    for (const std::string& name : recipe_.through) {
      const StudyVariable instrument = rows_.measure(name);
      require_two_values(instrument);
      if (columns.size() + instrument.levels.size() > kMostEffectCoefficients)
        fail("the instruments have more than the limit of {} levels", kMostEffectCoefficients);
      std::ranges::move(instrument.columns(), std::back_inserter(columns));
    }
    StudyVariable joined{listing(recipe_.through), columns[0]};
    if (columns.size() == 1) return joined;
    LeastSquares others(sampling_.weight);
    others.add(Values(sampling_.rows(), 1));
    for (const StudyVariable& covariate : covariates_) {
      for (const Values& column : covariate.columns()) others.add(column);
    }
    LeastSquares own(sampling_.weight);
    for (const Values& column : columns) own.add(others.residuals(column));
    joined.values = others.residuals(exposure_.values);
    const Values residuals = own.residuals(joined.values);
    const Values leverages = own.leverages();
    for (std::size_t r = 0; r < residuals.size(); ++r)
      joined.values[r] -= residuals[r] / std::max(1 - leverages[r], 0.01);
    return joined;
  }

  EffectContrast by_instrument(const StudyOutcome& outcome) {
    constexpr double kWeakF = 10;
    if (exposure_.levels.size() > 2) {
      fail(
          "only an instrument identifies the effect, and that takes numbers or two levels, but "
          "'{}' has {}; keep two with --where",
          exposure_.name, exposure_.levels.size());
    }
    const StudyVariable instrument = joined_instruments();
    const std::vector<Influence> slopes = common_slopes(
        instrument, std::array{exposure_.values, outcome.values}, covariates_, sampling_);
    const Interval first = interval_of(slopes[0], sampling_);
    if (std::abs(first.estimate) <= 1e-9 * first.se)
      fail("the instrument {} says nothing of '{}' in these rows", instrument.name, exposure_.name);
    const double f = std::pow(first.estimate / first.se, 2);
    result.first_stage_f = f;
    const Interval found = ratio_interval(slopes[1], slopes[0], sampling_);
    if (!std::isfinite(found.upper)) {
      caution(
          fmt::format("the instrument is so weak (F = {:.2g}) that the data set no bounds to "
                      "the effect; do not rely on the estimate",
                      f));
    } else if (f < kWeakF) {
      caution(
          fmt::format("the instrument is weak (F = {:.2g}); rely on the interval, which allows "
                      "for that, and not on the estimate or its standard error",
                      f));
    }
    return {.difference = found};
  }

  const EffectRecipe& recipe_;
  StudyRows rows_;
  const Sampling& sampling_;
  StudyVariable exposure_;
  std::vector<StudyVariable> covariates_;
};

EffectEstimates from_covariances(const Dataset& data, const EffectQuestion& question,
                                 const EffectRecipe& recipe) {
  if (question.reference || question.event)
    fail("a covariance matrix has no levels to choose from");
  EffectEstimates result{{{}}, {data.rows}};
  if (recipe.method == EffectMethod::no_path) return result;
  if (recipe.method != EffectMethod::adjustment) {
    fail("no set serves for adjustment, and the method '{}' needs rows, not a covariance matrix",
         kEffectMethods(recipe.method));
  }
  std::vector<Node> nodes = data.names.at(recipe.set);
  nodes.push_back(data.names.at(question.exposure));
  const Node y = data.names.at(question.outcome);
  const auto covariance = [&](std::size_t a, Node b) {
    return data.covariance[a * data.size() + b];
  };
  Cholesky factor;
  factor.factor(nodes.size(), [&](auto i, auto j) { return covariance(nodes[i], nodes[j]); });
  const double left = factor.pivot(nodes.size() - 1);
  if (left == 0) {
    fail("'{}' does not vary once {{{}}} are given, so its effect cannot be told from theirs",
         question.exposure, listing(recipe.set));
  }
  if (data.rows < factor.rank() + 3) fail("{} are too few", counted(data.rows, "row"));
  Values whitened;
  for (const Node v : nodes) whitened.push_back(covariance(v, y));
  factor.whiten(whitened.data());
  const auto df = static_cast<double>(data.rows - factor.rank() - 1);
  const double rest = std::max(covariance(y, y) - sum_of_products(whitened, whitened), 0.0);
  const double slope = whitened.back() / std::sqrt(left);
  const double se = std::sqrt(rest / left / df);
  const double margin = critical_value(df) * se;
  result.contrasts[0].difference = {slope, se, slope - margin, slope + margin, df};
  result.cautions.emplace_back(
      "a covariance matrix shows no curves, so all is taken to be linear, with errors of one size");
  return result;
}

// Without targets, a regime shows that it changed the effect by an estimate unlike the others'.
void leave_out_departing_regimes(const Dataset& data, const EffectQuestion& question,
                                 const EffectRecipe& recipe, std::vector<bool>& usable) {
  constexpr std::size_t kMostCompared = 50;
  constexpr double kClearly = 1.8;  // times the margin of a 95% interval
  struct Own {
    std::size_t regime;
    EffectContrast contrast;
    double precision;
  };
  std::vector<Own> agreeing;
  for (std::size_t k = 0; k < usable.size() && usable.size() <= kMostCompared; ++k) {
    std::vector<bool> alone(usable.size());
    alone[k] = true;
    try {
      const auto own = RecipeEstimator(data, question, recipe, alone).result.contrasts[0];
      const double margin = (own.difference.upper - own.difference.lower) / 2;
      const auto sides = [](const auto& c) { return std::tie(c.level, c.reference, c.event); };
      if (std::isnormal(margin) && (agreeing.empty() || sides(own) == sides(agreeing[0].contrast)))
        agreeing.push_back({k, own, 1 / (margin * margin)});
    } catch (const Error& error) {  // this regime alone gives no estimate
      if (error.kind() != ErrorKind::bad_input) throw;
    }
  }
  while (agreeing.size() > 1) {
    const auto departure = [&](const Own& one) {
      double sum = 0;
      double precision = 0;
      for (const Own& other : agreeing) {
        if (other.regime == one.regime) continue;
        sum += other.precision * other.contrast.difference.estimate;
        precision += other.precision;
      }
      return std::abs(one.contrast.difference.estimate - sum / precision) /
             std::sqrt(1 / one.precision + 1 / precision);
    };
    const auto worst = std::ranges::max_element(agreeing, {}, departure);
    if (departure(*worst) < kClearly) return;
    if (agreeing.size() == 2) {
      const auto& regimes = data.row_facts.regimes;
      fail(
          "the effect is {:.3g} in the regime '{}' but {:.3g} in '{}'; say with --target what "
          "each acted on, or keep one with --where",
          agreeing[0].contrast.difference.estimate, regimes[agreeing[0].regime].name,
          agreeing[1].contrast.difference.estimate, regimes[agreeing[1].regime].name);
    }
    usable[worst->regime] = false;
    agreeing.erase(worst);
  }
}

}  // namespace

EffectEstimates estimate_effect(const Dataset& data, const EffectQuestion& question,
                                const EffectRecipe& recipe) {
  if (data.columns.empty()) return from_covariances(data, question, recipe);
  const RowFacts& facts = data.row_facts;
  std::vector<bool> usable;
  for (const Regime& regime : facts.regimes) {
    usable.push_back(
        std::ranges::none_of(recipe.mechanisms, [&](auto& v) { return acts_on(regime, v); }) &&
        (recipe.method != EffectMethod::experiment || acts_on(regime, question.exposure)));
  }
  if (!facts.has_targets && usable.size() > 1 && recipe.method != EffectMethod::no_path)
    leave_out_departing_regimes(data, question, recipe, usable);
  EffectEstimates result = RecipeEstimator(data, question, recipe, usable).result;
  std::vector<std::string> left_out;
  for (std::size_t k = 0; k < usable.size(); ++k) {
    if (!usable[k]) left_out.push_back(facts.regimes[k].name);
  }
  if (!left_out.empty() && recipe.method != EffectMethod::experiment) {
    result.rows.remarks.push_back(fmt::format(
        "left out, as {}: {}",
        facts.has_targets ? "regimes that acted on a mechanism that the estimate rests on"
                          : "regimes in which the effect is unlike that in the others",
        listing(left_out)));
  }
  return result;
}

bool was_set_in_experiment(const Dataset& data, const std::string& name) {
  const RowFacts& facts = data.row_facts;
  std::vector<std::uint32_t> rows;
  for (std::uint32_t r = 0; r < facts.regime.size(); ++r) {
    if (acts_on(facts.regimes[facts.regime[r]], name)) rows.push_back(r);
  }
  return !rows.empty() &&
         !is_constant(select_rows(select_variables(data, {data.names.at(name)}), rows), 0);
}

}  // namespace sepset
