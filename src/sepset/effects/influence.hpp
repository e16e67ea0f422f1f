// An estimate with each row's part in its error (its influence function), from which its variance
// follows for any kind of rows. Functions of several estimates combine their parts (the delta
// method).
//
//   independent rows  the sum of the squared parts (White 1980)
//   groups            the same for the sums of the groups (Liang and Zeger 1986)
//   a series          the mean square of the slowest cosine waves in the parts (Lazarus, Lewis,
//                     Stock and Watson 2018); fewer are taken where the parts linger
//
// Cost: linear in the rows.
#pragma once

#include <cstdint>
#include <limits>

#include "sepset/stats/additive/vectors.hpp"

namespace sepset {

enum class RowDependence : std::uint8_t { none, groups, series };

/// How the rows of an estimate were sampled.
struct Sampling {
  Values weight;  ///< For each row, with mean 1.
  RowDependence dependence = RowDependence::none;
  /// With `groups`: the row at which each starts, and the end of the last.
  std::vector<std::size_t> starts = {};

  std::size_t rows() const { return weight.size(); }
  /// The groups, or else the rows.
  std::size_t units() const { return starts.empty() ? rows() : starts.size() - 1; }
  std::size_t start(std::size_t unit) const { return starts.empty() ? unit : starts[unit]; }
  double mean(std::span<const double> values) const;
  /// For each row, the weighted mean of its group.
  Values group_means(const Values& values) const;
};

struct Influence {
  double value = 0;
  Values parts = {};
  /// The degrees of freedom of the variance that the parts give.
  double df = std::numeric_limits<double>::infinity();

  /// Adds the error of another estimate, times the derivative of this one by it.
  void depend_on(const Influence& other, double derivative);
};

struct Interval {
  double estimate = 0;
  double se = 0;
  double lower = 0;  ///< The 95% interval. Its ends are infinite if the data set no bounds.
  double upper = 0;
  double df = std::numeric_limits<double>::infinity();
};

/// The half width of a 95% interval in standard errors, from Student's t.
double critical_value(double df);

Interval interval_of(const Influence& estimate, const Sampling& sampling);

/// For a ratio, the values that a test of `above - value * below` does not reject (Fieller 1954).
/// That holds however uncertain the denominator is.
Interval ratio_interval(const Influence& above, const Influence& below, const Sampling& sampling);

}  // namespace sepset
