#include "sepset/stats/additive/trends.hpp"

#include <bit>
#include <complex>
#include <numbers>

#include "sepset/data/lags.hpp"
#include "sepset/kernels/matrix.hpp"

namespace sepset {
namespace {

constexpr std::size_t kRowsForATimeTerm = 10;
constexpr int kMostTrendDegree = 9;
constexpr std::size_t kMostCycles = 12;
// Twice the log-likelihood that a cubic gains on about one random walk in a hundred.
constexpr double kGainOfAWalk = 25;
constexpr double kChanceOfAFalseCycle = 0.01;
// A peak is set against so many frequencies on each side, whose median is itself uncertain.
constexpr std::size_t kNeighbouringFrequencies = 20;
constexpr double kPeakMargin = 1.5;
constexpr std::size_t kFewestRepeats = 2;
constexpr std::size_t kLongestCycleSearch = 1 << 18;  // steps

// Takes out of `column` what columns of mean square 1 explain. They are orthogonal.
void take_out(Values& column, std::span<const Values> basis) {
  const auto rows = static_cast<double>(column.size());
  for (const Values& term : basis)
    add_multiple(column, -sum_of_products(column, term) / rows, term);
}

// Adds what is new in a standardized column, if anything is.
void extend_basis(std::vector<Values>& basis, Values column) {
  take_out(column, basis);
  if (sum_of_products(column, column) < 1e-6 * static_cast<double>(column.size())) return;
  standardize(column);
  basis.push_back(std::move(column));
}

// Of Cooley and Tukey (1965), in Stockham's order. The size is a power of two, and `turns` has the
// first half of its roots of unity.
void fourier_transform(std::vector<std::complex<double>>& x,
                       std::span<const std::complex<double>> turns) {
  std::vector<std::complex<double>> y(x.size());
  for (std::size_t half = x.size() / 2, stride = 1; half > 0; half /= 2, stride *= 2) {
    for (std::size_t p = 0; p < half; ++p) {
      for (std::size_t q = 0; q < stride; ++q) {
        const std::complex<double> a = x[q + stride * p];
        const std::complex<double> b = x[q + stride * (p + half)];
        y[q + stride * 2 * p] = a + b;
        y[q + stride * (2 * p + 1)] = (a - b) * turns[p * stride];
      }
    }
    x.swap(y);
  }
}

class TrendSearch {
 public:
  TrendSearch(const std::vector<std::int64_t>& steps, std::size_t series)
      : series_(static_cast<double>(series)) {
    const auto [first, last] = std::ranges::minmax(steps);
    span_ = static_cast<std::size_t>(last - first) + 1;
    for (const std::int64_t step : steps) times_.push_back(static_cast<std::size_t>(step - first));
    if (span_ > kLongestCycleSearch || span_ < 2 * kNeighbouringFrequencies) return;
    const std::size_t half = std::bit_ceil(span_);
    for (std::size_t k = 0; k < half; ++k)
      turns_.push_back(
          std::polar(1.0, -std::numbers::pi * static_cast<double>(k) / static_cast<double>(half)));
  }

  // `lags` has the series itself, and then its first lags.
  void examine(const std::vector<Values>& lags) {
    while (throw_if_cancelled(), has_room(found.terms) && (add_cycle(lags) || add_degrees(lags))) {
    }
  }

  Trends found;

 private:
  bool has_room(const std::vector<Values>& terms) const {
    return (terms.size() + 4) * kRowsForATimeTerm <= times_.size() && span_ > 1;
  }

  // From -1 to 1.
  double position(std::size_t time) const {
    return 2 * static_cast<double>(time) / static_cast<double>(span_ - 1) - 1;
  }

  template <class Function>
  Values term(Function&& function) const {
    Values values;
    values.reserve(times_.size());
    for (const std::size_t time : times_) values.push_back(function(time));
    standardize(values);
    return values;
  }

  static Values rest_of(std::span<const Values> lags, std::vector<Values> basis) {
    for (const Values& lag : lags.subspan(1)) extend_basis(basis, lag);
    Values rest = lags[0];
    take_out(rest, basis);
    return rest;
  }

  // Three more degrees, or else six or nine: a cubic hardly follows a wave that comes twice.
  bool add_degrees(const std::vector<Values>& lags) {
    const auto rows = static_cast<double>(times_.size());
    const auto loss = [&](const std::vector<Values>& basis) {
      const Values rest = rest_of(lags, basis);
      return rows * std::log(sum_of_products(rest, rest) / rows + kDetermined);
    };
    std::vector<Values> wider = found.terms;
    double most_loss = loss(wider);
    for (int degree = degree_; degree < kMostTrendDegree && has_room(wider); degree += 3) {
      while (std::ssize(polynomials_) < degree + 3) {  // Chebyshev's
        const auto next = static_cast<double>(polynomials_.size() + 1);
        polynomials_.push_back(
            term([&](std::size_t t) { return std::cos(next * std::acos(position(t))); }));
      }
      for (const Values& polynomial : std::span(polynomials_).subspan(degree, 3))
        extend_basis(wider, polynomial);
      // Each further degree follows a walk more closely.
      most_loss -= kGainOfAWalk + 2 * std::log(series_) + degree;
      if (loss(wider) > most_loss) continue;
      found.terms = std::move(wider);
      found.has_trend = true;
      degree_ = degree + 3;
      return true;
    }
    return false;
  }

  // In turns a step, or 0.
  double peak_frequency(const Values& rest) const {
    std::vector<std::complex<double>> waves(2 * turns_.size());
    for (std::size_t r = 0; r < rest.size(); ++r) waves[times_[r]] += rest[r];
    fourier_transform(waves, turns_);
    Values power(turns_.size() + 2);
    for (std::size_t k = 0; k < power.size(); ++k) power[k] = std::norm(waves[k]);
    const std::size_t size = waves.size();
    const std::size_t lowest = kFewestRepeats * size / span_;
    const std::size_t k = std::max_element(power.begin() + lowest, power.end() - 1) - power.begin();
    const std::size_t reach = kNeighbouringFrequencies * size / span_;
    // The same number on each side, so that a slope is no peak.
    const std::size_t side = std::min(reach, k);
    Values around;
    for (std::size_t i = k - side; i <= k + side; ++i) around.push_back(std::norm(waves[i % size]));
    std::ranges::nth_element(around, around.begin() + side);
    const double margin =
        kPeakMargin * std::sqrt(static_cast<double>(reach) / static_cast<double>(side));
    const double least =
        margin * std::log(static_cast<double>(span_) * series_ / kChanceOfAFalseCycle);
    if (power[k] <= least * around[side] / std::numbers::ln2 || power[k] <= power[k - 1]) return 0;
    const double before = std::log(power[k - 1] / power[k] + 1e-12);
    const double after = std::log(power[k + 1] / power[k] + 1e-12);
    return (static_cast<double>(k) + (before - after) / (before + after) / 2) /
           static_cast<double>(size);
  }

  bool add_cycle(const std::vector<Values>& lags) {
    if (turns_.empty() || found.periods.size() == kMostCycles) return false;
    const Values rest = rest_of(std::span(lags).first(2), found.terms);
    if (sum_of_products(rest, rest) < kDetermined * static_cast<double>(rest.size())) return false;
    const double frequency = peak_frequency(rest);
    if (frequency == 0) return false;
    for (const double phase : {0.0, 0.25}) {
      const auto wave = [&](std::size_t t) {
        return std::cos(2 * std::numbers::pi * (frequency * static_cast<double>(t) - phase));
      };
      extend_basis(found.terms, term(wave));
      extend_basis(found.terms, term([&](std::size_t t) { return position(t) * wave(t); }));
    }
    found.periods.push_back(1 / frequency);
    return true;
  }

  double series_;
  std::size_t span_;
  std::vector<std::size_t> times_;  // by row, from 0
  std::vector<std::complex<double>> turns_;
  std::vector<Values> polynomials_;
  int degree_ = 0;
};

}  // namespace

std::vector<std::string> Trends::describe() const {
  std::vector<std::string> parts;
  if (has_trend) parts.emplace_back("a trend");
  for (const double period : periods) {
    std::string part = fmt::format("a cycle of {:.{}f} steps", period, period < 100 ? 1 : 0);
    if (std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
  }
  return parts;
}

// Holes start at 0, and each sweep moves them towards what the terms predict.
void Trends::remove_from(Values& column) const {
  constexpr int kSweepsWithHoles = 10;
  if (terms.empty()) return;
  Values rest = column;
  const bool has_holes = std::ranges::any_of(column, [](double x) { return std::isnan(x); });
  for (int sweep = 0; sweep < (has_holes ? kSweepsWithHoles : 1); ++sweep) {
    take_out(rest = zero_filled(std::move(rest)), terms);
    for (std::size_t r = 0; r < rest.size(); ++r) rest[r] += 0 * column[r];
    if (std::pow(shape_of(rest).deviation, 2) < kDetermined) {
      for (double& value : rest) value *= 0;
    }
  }
  standardize(column = std::move(rest));
}

Trends find_trends(const Dataset& data, const std::function<Values(Node)>& read) {
  constexpr std::size_t kOwnLags = 3;
  const TimeSlices time = time_slices_in(data);
  if (time.empty() || data.row_facts.step.empty()) return {};
  const NodeSet present = subtract(all_nodes(data.size()), time.past());
  TrendSearch search(data.row_facts.step, present.size());
  for (const Node v : present) {
    std::vector<Values> lags;
    for (std::size_t lag = 0; lag <= std::min(kOwnLags, time.lags()); ++lag)
      lags.push_back(zero_filled(read(time.with_lag(v, lag))));
    if (std::ranges::none_of(lags, &Values::empty)) search.examine(lags);
  }
  return std::move(search.found);
}

}  // namespace sepset
