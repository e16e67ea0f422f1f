#include "sepset/effects/covariate_terms.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "sepset/base/random.hpp"
#include "sepset/data/transform.hpp"
#include "sepset/stats/additive/curve_terms.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostSelectionRows = 20'000;
constexpr std::size_t kMostSelectionCells = 12'000'000;
constexpr std::size_t kMostMultipliedLines = 30;
constexpr std::size_t kSmoothCurves = 2;  // the first of `curves_of`

template <class Map>
Values mapped(Values values, Map&& map) {
  for (double& value : values) value = map(value);
  return values;
}

// Where a step adds most to a line in z, as a rule such as "treat all above 65" would.
double best_cut(Values z, Values response) {
  constexpr std::size_t kFewestOnASide = 10;
  const auto rows = static_cast<double>(z.size());
  std::vector<std::pair<double, std::size_t>> sorted;
  for (std::size_t r = 0; r < z.size(); ++r) sorted.emplace_back(z[r], r);
  std::ranges::sort(sorted);
  standardize(z);
  standardize(response);
  add_multiple(response, -sum_of_products(z, response) / rows, z);
  double cut = sorted.back().first;
  double most = 0;
  double sum = 0;
  double along = 0;
  for (std::size_t k = 1; k + kFewestOnASide <= sorted.size(); ++k) {
    const auto [value, r] = sorted[k - 1];
    sum += response[r];
    along += z[r];
    const auto below = static_cast<double>(k);
    const double size = below - (below * below + along * along) / rows;
    if (k < kFewestOnASide || value == sorted[k].first || size < 1e-6) continue;
    if (const double gain = sum * sum / size; gain > most) {
      most = gain;
      cut = value;
    }
  }
  return cut;
}

// Forward selection. Every vector is kept weighted, and orthogonal to all that was taken.
class ForwardSelection {
 public:
  ForwardSelection(Sampling sampling, bool within, Values response)
      : sampling_(std::move(sampling)),
        within_(within),
        roots_(mapped(sampling_.weight, [](double weight) { return std::sqrt(weight); })),
        residuals_(prepared(std::move(response))),
        first_sum_(sum_of_products(residuals_, residuals_)),
        df_(static_cast<double>(sampling_.rows() - (within ? sampling_.units() : 0))) {}

  void offer(Values column) {
    sizes_.push_back(sum_of_products(product_of(column, sampling_.weight), column));
    candidates_.push_back(prepared(std::move(column)));
  }

  void take(std::size_t i) {
    throw_if_cancelled();
    const Values axis = std::exchange(candidates_[i], {});
    const double size = sum_of_products(axis, axis);
    if (!(size > 1e-10 * sizes_[i])) return;
    df_ -= 1;
    add_multiple(residuals_, -sum_of_products(residuals_, axis) / size, axis);
    for (Values& other : candidates_) {
      if (!other.empty()) add_multiple(other, -sum_of_products(other, axis) / size, axis);
    }
  }

  // The one that explains most, if that is more than the best of so many would by chance.
  std::optional<std::size_t> best() const {
    std::size_t best = 0;
    double most = 0;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      if (candidates_[i].empty()) continue;
      const double size = sum_of_products(candidates_[i], candidates_[i]);
      if (!(size > 1e-8 * sizes_[i])) continue;
      const double gain = std::pow(sum_of_products(candidates_[i], residuals_), 2) / size;
      if (gain > most * (1 + 1e-9)) {
        best = i;
        most = gain;
      }
    }
    if (most <= 1e-14 * first_sum_) return std::nullopt;
    const double sum = sum_of_products(residuals_, residuals_);
    const double statistic = -(df_ - 1) * std::log(std::max(1 - most / sum, 1e-300));
    const double by_chance = 2 + 2 * std::log(static_cast<double>(candidates_.size()));
    if (statistic > by_chance * design_effect(candidates_[best])) return best;
    return std::nullopt;
  }

 private:
  Values prepared(Values values) const {
    if (within_) add_multiple(values, -1, sampling_.group_means(values));
    return product_of(std::move(values), roots_);
  }

  // By so much, groups inflate the statistic of a useless term.
  double design_effect(const Values& candidate) const {
    if (within_ || sampling_.starts.empty()) return 1;
    const Values scores = product_of(candidate, residuals_);
    double together = 0;
    for (std::size_t u = 0; u < sampling_.units(); ++u) {
      double sum = 0;
      for (std::size_t r = sampling_.start(u); r < sampling_.start(u + 1); ++r) sum += scores[r];
      together += sum * sum;
    }
    return std::max(1.0, together / sum_of_products(scores, scores));
  }

  Sampling sampling_;
  bool within_;
  Values roots_;
  Values residuals_;
  double first_sum_;
  double df_;
  std::vector<Values> candidates_;
  Values sizes_;
};

}  // namespace

Values product_of(Values a, const Values& b) {
  for (std::size_t r = 0; r < a.size(); ++r) a[r] *= b[r];
  return a;
}

std::vector<Values> StudyVariable::columns() const {
  if (is_number()) return {values};
  std::vector<Values> indicators;
  for (std::size_t level = 1; level < levels.size(); ++level) {
    indicators.push_back(
        mapped(values, [&](double code) { return code == static_cast<double>(level) ? 1 : 0; }));
  }
  return indicators;
}

TermDictionary::TermDictionary(std::span<const StudyVariable> covariates, const Values& exposure,
                               const Sampling& sampling, bool within)
    : sampling_(sampling), within_(within) {
  std::vector<std::size_t> owners;
  std::size_t numbers = 0;
  for (const StudyVariable& covariate : covariates) {
    numbers += covariate.is_number() ? 1 : 0;
    for (Values& line : covariate.columns()) {
      standardize(line);
      functions_.push_back({lines_.size()});
      lines_.push_back(std::move(line));
      numbers_.push_back(covariate.is_number() ? &covariate.values : nullptr);
      owners.push_back(&covariate - covariates.data());
    }
  }
  const std::size_t rows = sampling.rows();
  knots_ = rows < 200 || numbers > 20 ? 3 : (rows < 1000 || numbers > 8 ? 7 : 31);
  for (std::size_t a = 0; a < lines() && lines() <= kMostMultipliedLines; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (owners[a] != owners[b]) functions_.push_back({a, kAlone, b, lines() <= 5});
    }
  }
  const std::size_t width = 1 + functions_.size() + numbers * (14 + 2 * knots_);
  const double share = static_cast<double>(std::clamp<std::size_t>(kMostSelectionCells / width,
                                                                   2000, kMostSelectionRows)) /
                       static_cast<double>(rows);
  Random random(0);
  for (std::size_t r = 0; r < rows; ++r) {
    if (random.chance(share)) sample_.push_back(r);
  }
  for (std::size_t f = 0; f < functions_.size(); ++f) functions_[f].sample = on_sample(values(f));
  for (std::size_t line = 0; line < lines(); ++line) {
    cuts_.push_back(
        numbers_[line] == nullptr ? 0 : best_cut(functions_[line].sample, on_sample(exposure)));
    const std::vector<Values> curves = curves_of(line);
    for (std::size_t k = 0; k < curves.size(); ++k)
      functions_.push_back({line, k, kAlone, k < kSmoothCurves, on_sample(curves[k])});
  }
}

std::vector<Values> TermDictionary::curves_of(std::size_t line) const {
  throw_if_cancelled();
  if (numbers_[line] == nullptr) return {};
  const Values& z = lines_[line];
  Values scores = z;
  to_normal_scores(scores);
  const bool is_positive = std::ranges::min(*numbers_[line]) > 0;
  std::vector<Values> curves = {
      product_of(z, z),
      is_positive ? mapped(*numbers_[line], [](double x) { return std::log(x); }) : scores};
  standardize(curves[1]);
  curves.push_back(product_of(curves[0], z));
  curves.push_back(product_of(curves[1], curves[1]));
  std::ranges::move(curve_terms(z, scores, curve_terms_for(z.size())), std::back_inserter(curves));
  Values sorted = on_sample(z);
  std::ranges::sort(sorted);
  double last = NAN;
  for (std::size_t k = 1; k <= knots_; ++k) {
    const double knot = sorted[k * sorted.size() / (knots_ + 1)];
    if (std::exchange(last, knot) == knot) continue;
    curves.push_back(mapped(z, [&](double x) { return std::max(x - knot, 0.0); }));
    curves.push_back(mapped(z, [&](double x) { return x > knot ? 1 : 0; }));
  }
  curves.push_back(mapped(z, [&](double x) { return x > cuts_[line] ? 1 : 0; }));
  return curves;
}

Values TermDictionary::on_sample(const Values& values) const {
  Values part;
  part.reserve(sample_.size());
  for (const std::size_t r : sample_) part.push_back(values[r]);
  return part;
}

Values TermDictionary::values(std::size_t function) const {
  const auto& [line, curve, second, is_smooth, sample] = functions_[function];
  if (sample.size() == sampling_.rows()) return sample;
  if (second != kAlone) return product_of(lines_[line], lines_[second]);
  if (curve == kAlone) return lines_[line];
  if (last_curves_.first != line) last_curves_ = {line, curves_of(line)};
  return last_curves_.second[curve];
}

void TermDictionary::select(std::vector<CovariateTerm>& terms, const Values& response,
                            const Values& weight, std::span<const Values> exposure,
                            std::size_t most) const {
  if (terms.size() >= most) return;
  Sampling part{on_sample(weight)};
  for (std::size_t i = 0, u = 0; !sampling_.starts.empty() && i < sample_.size(); ++i) {
    if (sample_[i] >= sampling_.starts[u]) part.starts.push_back(i);
    while (sample_[i] >= sampling_.starts[u]) ++u;
  }
  if (!part.starts.empty()) part.starts.push_back(sample_.size());
  ForwardSelection selection(std::move(part), within_, on_sample(response));

  // The candidates are the functions, their products with the exposure, and what must be taken.
  std::vector<CovariateTerm> offered;
  for (std::size_t f = 0; f < functions_.size(); ++f) offered.push_back({f});
  for (std::size_t k = 0; k < exposure.size(); ++k) {
    for (std::size_t f = 0; f < functions_.size(); ++f) {
      if (functions_[f].is_smooth && offered.size() < 2 * functions_.size() + 100)
        offered.push_back({f, k});
    }
  }
  for (const CovariateTerm& term : terms) {
    if (std::ranges::count(offered, term) == 0) offered.push_back(term);
  }
  for (const auto& [function, times] : offered) {
    const Values& sample = functions_[function].sample;
    selection.offer(times == kAlone ? sample : product_of(on_sample(exposure[times]), sample));
  }
  selection.offer(Values(sample_.size(), 1));
  for (const Values& column : exposure) selection.offer(on_sample(column));
  for (std::size_t k = 0; k <= exposure.size(); ++k) selection.take(offered.size() + k);
  for (const CovariateTerm& term : terms)
    selection.take(std::ranges::find(offered, term) - offered.begin());

  const auto take = [&](std::size_t i) {
    if (std::ranges::count(terms, offered[i]) > 0) return;
    terms.push_back(offered[i]);
    selection.take(i);
  };
  while (terms.size() < most) {
    const std::optional<std::size_t> best = selection.best();
    if (!best) break;
    take(offered[*best].function);  // a product with the exposure brings its factor along
    take(*best);
  }
}

}  // namespace sepset
