// Finds the step of a time series from the intervals between its rows.
//
// The step is the shortest interval that is common, averaged over those like it. It holds if a
// fifth of the intervals are one step, and nine in ten are within a quarter step of a whole number
// of steps. Dates are first counted in calendar months, or in business days, if they fit that.
// Without such a step the times are irregular: each row is then one step after the row before it,
// unless their interval is over five times the median. The cost is that of sorting the intervals.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace sepset {

struct TimeInterval {
  double from = 0;
  double to = 0;  ///< Later than `from`.
};

struct TimeSteps {
  std::vector<std::int64_t> counts;  ///< The steps in each interval: at least one.
  std::string step;                  ///< In words: "0.1", "3 months". The median, if irregular.
  bool is_regular = true;
};

/// `are_days`: the times count days since 1970-01-01.
TimeSteps count_time_steps(std::span<const TimeInterval> intervals, bool are_days);

}  // namespace sepset
