#include "sepset/data/time_steps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "sepset/base/words.hpp"

namespace sepset {
namespace {

constexpr double kMostJitter = 0.25;  // of a step
constexpr double kLeastShareOnGrid = 0.9;
constexpr double kLeastShareOfSingleSteps = 0.2;
constexpr double kLongestCheckedGap = 10;    // in steps; a longer one may end anywhere
constexpr double kLongestIrregularStep = 5;  // in medians
constexpr double kMostStepsInGap = 1e9;      // so that their sum cannot overflow
constexpr double kDaysInMonth = 365.2425 / 12;
constexpr double kMostMonthJitter = 0.2;  // the first Monday, or the last business day

using IntervalLengths = std::vector<double>;

// The mean of the lengths that are about as long as the guess.
double settled_step(const IntervalLengths& sorted, double step) {
  for (int round = 0; round < 3; ++round) {
    const auto first = std::ranges::lower_bound(sorted, 0.6 * step);
    const auto last = std::ranges::upper_bound(sorted, 1.4 * step);
    if (first == last) break;
    step = round < 2 ? first[(last - first) / 2]
                     : std::accumulate(first, last, 0.0) / static_cast<double>(last - first);
  }
  return step;
}

bool fits_step(const IntervalLengths& lengths, double step) {
  double single = 0;
  double on_grid = 0;
  for (const double length : lengths) {
    const double steps = length / step;
    single += std::abs(steps - 1) <= kMostJitter ? 1 : 0;
    const bool whole = std::abs(steps - std::max(1.0, std::round(steps))) <= kMostJitter;
    on_grid += whole || steps > kLongestCheckedGap ? 1 : 0;
  }
  const auto all = static_cast<double>(lengths.size());
  return single >= kLeastShareOfSingleSteps * all && on_grid >= kLeastShareOnGrid * all;
}

struct TimeGrid {
  double step = 0;
  bool is_regular = false;
};

TimeGrid find_grid(IntervalLengths lengths) {
  std::ranges::sort(lengths);
  const double median = lengths[(lengths.size() - 1) / 2];
  for (const double guess : {lengths[lengths.size() / 10], median}) {
    const double step = settled_step(lengths, guess);
    if (fits_step(lengths, step)) return {step, true};
  }
  return {median, false};
}

TimeSteps steps_on_grid(const IntervalLengths& lengths, const TimeGrid& grid, std::string words) {
  TimeSteps steps{{}, std::move(words), grid.is_regular};
  steps.counts.reserve(lengths.size());
  for (const double length : lengths) {
    const double count = length / grid.step;
    const bool is_next = !grid.is_regular && count <= kLongestIrregularStep;
    steps.counts.push_back(is_next ? 1 : std::llround(std::clamp(count, 1.0, kMostStepsInGap)));
  }
  return steps;
}

std::string amount_of(double amount, std::string_view unit) {
  std::string number =
      fmt::format(amount < 1000 ? fmt::runtime("{:.3g}") : fmt::runtime("{:.0f}"), amount);
  if (unit.empty()) return number;
  return fmt::format("{} {}{}", number, unit, number == "1" ? "" : "s");
}

std::string spell_duration(double days) {
  if (std::abs(days / 7 - std::round(days / 7)) < 1e-3 && days > 6)
    return amount_of(days / 7, "week");
  constexpr std::array<std::pair<double, std::string_view>, 3> kUnits = {
      {{1, "day"}, {24, "hour"}, {24 * 60, "minute"}}};
  for (const auto& [in_day, unit] : kUnits) {
    if (days * in_day > 0.995) return amount_of(days * in_day, unit);
  }
  return amount_of(days * 24 * 60 * 60, "second");
}

std::optional<TimeSteps> steps_in_months(const IntervalLengths& days, const TimeGrid& in_days) {
  // Every 28 or 30 days is no calendar month.
  const auto is_exact = [&](double length) { return std::fmod(length, in_days.step) == 0; };
  if (std::ranges::all_of(days, is_exact)) return std::nullopt;
  IntervalLengths months;
  for (const double length : days) {
    months.push_back(std::max(1.0, std::round(length / kDaysInMonth)));
    if (std::abs(length / kDaysInMonth - months.back()) > kMostMonthJitter) return std::nullopt;
  }
  const TimeGrid grid = find_grid(months);
  const bool years = std::fmod(grid.step, 12) == 0;
  return steps_on_grid(months, grid,
                       years ? amount_of(grid.step / 12, "year") : amount_of(grid.step, "month"));
}

std::optional<TimeSteps> steps_in_business_days(std::span<const TimeInterval> intervals,
                                                const TimeGrid& in_days) {
  if (std::abs(in_days.step - 1) > kMostJitter) return std::nullopt;
  const auto week = [](double time) { return std::floor((time + 3) / 7); };  // from Monday
  const auto is_weekend = [&](double time) { return time + 3 - 7 * week(time) >= 5; };
  IntervalLengths lengths;
  bool skips_weekend = false;
  for (const auto& [from, to] : intervals) {
    if (is_weekend(from) || is_weekend(to)) return std::nullopt;
    lengths.push_back(to - from - 2 * (week(to) - week(from)));
    skips_weekend = skips_weekend || week(to) > week(from);
  }
  if (!skips_weekend) return std::nullopt;
  return steps_on_grid(lengths, {1, true}, "1 business day");
}

}  // namespace

TimeSteps count_time_steps(std::span<const TimeInterval> intervals, bool are_days) {
  if (intervals.empty()) return {};
  IntervalLengths lengths;
  lengths.reserve(intervals.size());
  for (const auto& [from, to] : intervals) lengths.push_back(std::min(to - from, 1e300));
  const TimeGrid grid = find_grid(lengths);
  if (!are_days) return steps_on_grid(lengths, grid, amount_of(grid.step, ""));
  if (auto steps = steps_in_months(lengths, grid)) return std::move(*steps);
  if (auto steps = steps_in_business_days(intervals, grid)) return std::move(*steps);
  return steps_on_grid(lengths, grid, spell_duration(grid.step));
}

}  // namespace sepset
