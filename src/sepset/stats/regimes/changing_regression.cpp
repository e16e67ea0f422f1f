#include "sepset/stats/regimes/changing_regression.hpp"

#include <cmath>

#include "sepset/kernels/matrix.hpp"
#include "sepset/stats/additive/negentropy.hpp"

namespace sepset {
namespace {

constexpr double kFewestFreeRowsForASpread = 4;
constexpr int kMostFruitlessRegimes = 2;
constexpr std::array<Departure, 6> kDepartureKinds = {{{false, false, false},
                                                       {true, false, false},
                                                       {false, true, false},
                                                       {true, true, false},
                                                       {true, false, true},
                                                       {true, true, true}}};

class ChangingFitter {
 public:
  explicit ChangingFitter(const ChangingRegression& input)
      : input_(input), k_(input.columns.size() - 1), departures_(input.starts.size() - 1) {
    for (std::size_t r = 0; r < departures_.size(); ++r) regimes_.push_back(moments_of(r));
  }

  ChangingFit fit() {
    if (static_cast<double>(input_.starts.back()) < 2 * static_cast<double>(k_) + 4)
      return {NAN, NAN, 0, departures_};
    likelihood(with_own_means());
    spread_cost_ = input_.departure_cost *
                   (1 + std::max(shape_of(residuals(with_own_means())).kurtosis, 0.0) / 2);
    score_ = score_of(departures_);
    add_departures();
    for (std::size_t r = 0; r < departures_.size(); ++r) {
      if (departures_[r].any()) choose_for(r);
    }
    ChangingFit result{score_, likelihood(with_own_means()) - cost_of(departures_), 0, departures_};
    if (input_.wants_negentropy) {
      likelihood(departures_);
      const Values rest = residuals(departures_);
      result.negentropy = static_cast<double>(rest.size()) * negentropy(rest);
    }
    return result;
  }

 private:
  struct Moments {
    double rows = 0;
    Values means = {};
    Matrix products = {};  // about the means
    Values slopes = {};    // of the regime's own regression
    double squares = 0;    // of its residuals
    double variance = 1;   // in the latest fit
  };

  std::span<const double> column_in(std::size_t column, std::size_t regime) const {
    return input_.columns[column].subspan(input_.starts[regime],
                                          input_.starts[regime + 1] - input_.starts[regime]);
  }

  Moments moments_of(std::size_t regime) {
    Moments own{static_cast<double>(column_in(0, regime).size())};
    own.products.zero(k_ + 1, k_ + 1);
    for (std::size_t i = 0; i <= k_; ++i) {
      const std::span<const double> column = column_in(i, regime);
      own.means.push_back(std::reduce(column.begin(), column.end()) / std::max(own.rows, 1.0));
      for (std::size_t j = 0; j <= i; ++j) {
        const double sum = sum_of_products(column, column_in(j, regime));
        const double centred = sum - own.rows * own.means[i] * own.means[j];
        own.products[i][j] = own.products[j][i] =
            std::abs(centred) > 1e-11 * std::abs(sum) ? centred : 0;
      }
    }
    factor_.factor(k_, [&](std::size_t i, std::size_t j) { return own.products[i][j]; });
    own.slopes.assign(own.products[k_], own.products[k_] + k_);
    factor_.solve(own.slopes.data());
    own.squares = squares_about_mean(own, own.slopes);
    return own;
  }

  double squares_about_mean(const Moments& own, const Values& slopes) const {
    double sum = own.products[k_][k_];
    for (std::size_t i = 0; i < k_; ++i)
      sum += slopes[i] * (dot(own.products[i], slopes.data(), k_) - 2 * own.products[i][k_]);
    return std::max(sum, 0.0);
  }

  double offset_of(const Moments& own) const {
    return own.means[k_] - dot(own.means.data(), shared_.data(), k_) - shared_[k_];
  }

  double squares_of(const Moments& own, Departure departure) const {
    if (departure.mechanism) return own.squares;
    return squares_about_mean(own, shared_) +
           (departure.mean ? 0 : own.rows * std::pow(offset_of(own), 2));
  }

  double free_rows(const Moments& own, Departure departure) const {
    return own.rows - (departure.mean ? 1 : 0) -
           (departure.mechanism ? static_cast<double>(k_) : 0);
  }

  // A few tied values are no proof of a constant.
  double own_variance(double squares, double free) const {
    return std::max(squares / free, free < 10 ? variance_ / 100 : kDetermined);
  }

  // The slopes and then the intercept, by weighted least squares.
  void fit_shared(const std::vector<Departure>& departures, bool is_weighted) {
    normal_.zero(k_ + 1, k_ + 1);
    shared_.assign(k_ + 1, 0);
    for (std::size_t r = 0; r < regimes_.size(); ++r) {
      const Moments& own = regimes_[r];
      if (departures[r].mechanism) continue;
      const double weight = is_weighted ? std::min(variance_ / own.variance, 1e4) : 1;
      const double rows = departures[r].mean ? 0 : own.rows;
      for (std::size_t i = 0; i < k_; ++i) {
        for (std::size_t j = 0; j <= i; ++j)
          normal_[i][j] += weight * (own.products[i][j] + rows * own.means[i] * own.means[j]);
        normal_[k_][i] += weight * rows * own.means[i];
        shared_[i] += weight * (own.products[i][k_] + rows * own.means[i] * own.means[k_]);
      }
      normal_[k_][k_] += weight * rows;
      shared_[k_] += weight * rows * own.means[k_];
    }
    factor_.factor(normal_);
    factor_.solve(shared_.data());
  }

  double fit_variances(const std::vector<Departure>& departures) {
    double squares = 0;
    double rows = 0;
    for (std::size_t r = 0; r < regimes_.size(); ++r) {
      if (departures[r].spread) continue;
      squares += squares_of(regimes_[r], departures[r]);
      rows += regimes_[r].rows;
    }
    variance_ = std::max(squares / rows, kDetermined);
    double sum = static_cast<double>(input_.starts.back()) * std::log(variance_);
    for (std::size_t r = 0; r < regimes_.size(); ++r) {
      Moments& own = regimes_[r];
      own.variance = variance_;
      if (!departures[r].spread) continue;
      const double free = free_rows(own, departures[r]);
      own.variance = own_variance(squares_of(own, departures[r]), free);
      sum += free * std::log(own.variance / variance_);
    }
    return -sum / 2;
  }

  double likelihood(const std::vector<Departure>& departures) {
    fit_shared(departures, false);
    const double first = fit_variances(departures);
    if (std::ranges::none_of(departures, &Departure::spread)) return first;
    fit_shared(departures, true);
    return fit_variances(departures);
  }

  double cost_of(const std::vector<Departure>& departures) const {
    double sum = 0;
    for (const Departure& own : departures) {
      sum += (own.mean ? input_.departure_cost : 0) + (own.spread ? spread_cost_ : 0);
      if (own.mechanism) sum += input_.departure_cost + input_.slope_cost * (k_ - 1.0);
    }
    return sum;
  }

  double score_of(const std::vector<Departure>& departures) {
    return likelihood(departures) - cost_of(departures);
  }

  std::vector<Departure> with_own_means() const {
    std::vector<Departure> departures = departures_;
    for (Departure& own : departures) own.mean = true;
    return departures;
  }

  // Of the latest fit, with variance 1.
  Values residuals(const std::vector<Departure>& departures) const {
    Values rest;
    for (std::size_t r = 0; r < regimes_.size(); ++r) {
      const Moments& own = regimes_[r];
      if (own.variance <= kDetermined) continue;
      const Values& slopes = departures[r].mechanism ? own.slopes : shared_;
      const double intercept = departures[r].mean
                                   ? own.means[k_] - dot(own.means.data(), slopes.data(), k_)
                                   : shared_[k_];
      const std::span<const double> response = column_in(k_, r);
      rest.insert(rest.end(), response.begin(), response.end());
      const std::span<double> part = std::span(rest).last(response.size());
      for (std::size_t i = 0; i < k_; ++i) add_multiple(part, -slopes[i], column_in(i, r));
      const double scale = 1 / std::sqrt(own.variance);
      for (double& value : part) value = (value - intercept) * scale;
    }
    return rest;
  }

  // What a regression of its own would gain, while the shared one stays as it is.
  double suspicion_of(const Moments& own) const {
    const double shared = squares_of(own, {}) / variance_;
    const double free = free_rows(own, kDepartureKinds.back());
    if (free < kFewestFreeRowsForASpread)
      return own.rows * std::pow(offset_of(own), 2) / variance_ / 2;
    return (shared - free - free * std::log(own_variance(own.squares, free) / variance_)) / 2;
  }

  // Returns whether the regime's departure changed.
  bool choose_for(std::size_t regime) {
    const Departure before = departures_[regime];
    std::vector<Departure> trial = departures_;
    for (const Departure& kind : kDepartureKinds) {
      const bool needs_rows = kind.spread || kind.mechanism;
      if (kind == before || (kind.mechanism && k_ == 0) ||
          (needs_rows && free_rows(regimes_[regime], kind) < kFewestFreeRowsForASpread)) {
        continue;
      }
      trial[regime] = kind;
      if (const double score = score_of(trial); score > score_) {
        score_ = score;
        departures_[regime] = kind;
      }
    }
    return departures_[regime] != before;
  }

  // One regime at least stays as the standard. Of the last two, that is the earlier.
  void add_departures() {
    std::vector<std::size_t> untried;
    for (std::size_t r = 0; r < regimes_.size(); ++r) {
      if (regimes_[r].rows > 0) untried.push_back(r);
    }
    std::size_t standard = untried.size();
    for (int fruitless = 0;
         standard > 1 && !untried.empty() && fruitless < kMostFruitlessRegimes;) {
      likelihood(departures_);
      const auto next = standard == 2 ? untried.end() - 1
                                      : std::ranges::max_element(untried, {}, [&](std::size_t r) {
                                          return suspicion_of(regimes_[r]);
                                        });
      if (standard > 2 && suspicion_of(regimes_[*next]) < input_.departure_cost / 4) return;
      const bool departs = choose_for(*next);
      if (!departs && standard == 2) return;
      untried.erase(next);
      standard -= departs ? 1 : 0;
      fruitless = departs ? 0 : fruitless + 1;
    }
  }

  const ChangingRegression& input_;
  std::size_t k_;
  std::vector<Departure> departures_;
  std::vector<Moments> regimes_;
  double score_ = 0;
  double spread_cost_ = 0;
  Values shared_;
  double variance_ = 1;
  Matrix normal_;
  Cholesky factor_;
};

}  // namespace

ChangingFit fit_changing(const ChangingRegression& regression) {
  return ChangingFitter(regression).fit();
}

}  // namespace sepset
