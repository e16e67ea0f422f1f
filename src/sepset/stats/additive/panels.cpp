#include "sepset/stats/additive/panels.hpp"

#include <cmath>

#include "sepset/data/lags.hpp"
#include "sepset/kernels/matrix.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostPanelColumns = 200;
constexpr std::size_t kRowsForAPanelSlope = 5;
constexpr std::size_t kLongestEcho = 100;  // steps
constexpr int kMostPanelRounds = 40;
constexpr double kSettledSlopes = 1e-4;
// Equations that move further than so many first steps are taken not to settle.
constexpr double kMostPanelInflation = 3;

// By variable of the present: a number for each node of the past, lag after lag.
using Slopes = std::vector<Values>;

double distance_between(const Slopes& a, const Slopes& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < a[i].size(); ++j) sum += std::pow(a[i][j] - b[i][j], 2);
  }
  return std::sqrt(sum);
}

// All products are of the centred columns, and are means over the rows.
class PanelEquations {
 public:
  PanelEquations(const std::vector<Values>& centred, const TimeSlices& time, const NodeSet& present,
                 const RowFacts& facts)
      : present_(present), lags_(time.lags()), pairs_(kLongestEcho) {
    const auto rows = static_cast<double>(facts.group.size());
    free_share_ = 1 - static_cast<double>(facts.groups()) / rows;
    for (std::size_t lag = 1; lag <= lags_; ++lag) {
      for (const Node v : present) past_.push_back(time.with_lag(v, lag));
    }
    const auto product = [&](Node a, Node b) {
      return sum_of_products(centred[a], centred[b]) / rows;
    };
    const auto products = [&](Node a, Nodes others) {
      Values row;
      for (const Node b : others) row.push_back(product(a, b));
      return row;
    };
    for (const Node v : past_) within_past_.push_back(products(v, past_));
    for (const Node v : present) {
      with_past_.push_back(products(v, past_));
      within_present_.push_back(products(v, present));
    }
    factor_.factor(past_.size(), [&](std::size_t i, std::size_t j) { return within_past_[i][j]; });
    Values sizes(facts.groups());
    for (const std::uint32_t group : facts.group) ++sizes[group];
    for (std::size_t r = 0; r < facts.group.size(); ++r) {
      for (std::size_t s = r + 1; s < facts.group.size() && facts.group[s] == facts.group[r]; ++s) {
        const auto distance =
            static_cast<std::size_t>(facts.step.empty() ? s - r : facts.step[s] - facts.step[r]);
        if (distance >= kLongestEcho) break;
        pairs_[distance] += 1 / sizes[facts.group[r]] / rows;
      }
    }
    while (!pairs_.empty() && pairs_.back() == 0) pairs_.pop_back();
  }

  Slopes plain() const { return solved(with_past_); }

  // The slopes, less the bias that they would have if `slopes` were true.
  Slopes corrected(const Slopes& slopes) const {
    const std::size_t n = present_.size();
    Slopes products = with_past_;
    const Slopes shocks = covariances_of_errors(slopes);
    for (std::size_t i = 0; i < n; ++i) {
      Values echo(past_.size());  // of the error of variable i, now and at the steps before
      std::ranges::copy(shocks[i], echo.begin());
      for (std::size_t later = 0; later + 1 < pairs_.size(); ++later) {
        for (std::size_t lag = 1; lag <= lags_ && later + lag < pairs_.size(); ++lag)
          add_multiple(std::span(products[i]).subspan((lag - 1) * n, n), pairs_[later + lag],
                       std::span(echo).first(n));
        Values next;
        for (const Values& own : slopes) next.push_back(sum_of_products(own, echo));
        next.insert(next.end(), echo.begin(), echo.end() - n);
        echo = std::move(next);
      }
    }
    return solved(std::move(products));
  }

  void add(double factor, const Slopes& slopes, std::vector<Values>& columns) const {
    for (std::size_t i = 0; i < present_.size(); ++i) {
      for (std::size_t j = 0; j < past_.size(); ++j)
        add_multiple(columns[present_[i]], factor * slopes[i][j], columns[past_[j]]);
    }
  }

 private:
  Slopes solved(Slopes products) const {
    for (Values& row : products) factor_.solve(row.data());
    return products;
  }

  Slopes covariances_of_errors(const Slopes& slopes) const {
    Slopes covariances = within_present_;
    for (std::size_t i = 0; i < present_.size(); ++i) {
      Values left = with_past_[i];  // the products of its error with the past
      for (std::size_t k = 0; k < past_.size(); ++k)
        add_multiple(left, -slopes[i][k], within_past_[k]);
      for (std::size_t j = 0; j < present_.size(); ++j) {
        covariances[i][j] -=
            sum_of_products(slopes[i], with_past_[j]) + sum_of_products(slopes[j], left);
        covariances[i][j] /= free_share_;
      }
    }
    return covariances;
  }

  NodeSet present_;
  std::vector<Node> past_;
  std::size_t lags_;
  double free_share_;
  Values pairs_;  // by distance in time: how much the means tie such rows together
  Slopes within_past_;
  Slopes with_past_;
  Slopes within_present_;
  Cholesky factor_;
};

}  // namespace

std::optional<double> centre_panel(std::vector<Values>& columns, GroupMeans& means,
                                   const Dataset& data, const Context& context) {
  const RowFacts& facts = data.row_facts;
  const TimeSlices time = time_slices_in(data);
  const NodeSet present = subtract(all_nodes(data.size()), time.past());
  const std::size_t free_rows = data.rows - facts.groups();
  const double share = static_cast<double>(free_rows) / static_cast<double>(data.rows);
  const std::size_t count = present.size() * time.lags();
  if (count == 0 || count > std::min(kMostPanelColumns, free_rows / kRowsForAPanelSlope)) {
    means.remove(columns, context);
    return share;
  }
  std::vector<Values> centred = columns;
  means.remove(centred, context);
  const PanelEquations equations(centred, time, present, facts);
  const Slopes plain = equations.plain();
  Slopes slopes = equations.corrected(plain);
  const double first_step = std::max(distance_between(plain, slopes), kSettledSlopes);
  if (!std::isfinite(first_step)) slopes = plain;
  for (int round = 1; round < kMostPanelRounds; ++round) {
    throw_if_cancelled();
    Slopes next = equations.corrected(slopes);
    if (!(distance_between(plain, next) < kMostPanelInflation * first_step)) break;
    if (distance_between(next, std::exchange(slopes, next)) < kSettledSlopes) break;
  }

  std::vector<Values> errors = columns;
  equations.add(-1, slopes, errors);
  std::vector<Values> of_present;
  for (const Node v : present) of_present.push_back(std::move(errors[v]));
  if (!GroupMeans(facts, std::vector(present.size(), false)).are_worth_removing(of_present))
    return std::nullopt;

  equations.add(1, slopes, centred);
  equations.add(-1, plain, centred);
  columns = std::move(centred);
  // The rounds enlarge the slopes' errors as they enlarge the first step.
  const double inflation = distance_between(plain, slopes) / first_step;
  return share / std::pow(inflation > 1 ? inflation : 1, 2);
}

}  // namespace sepset
