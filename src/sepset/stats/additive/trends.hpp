// Trends and cycles of a time series with lags. Time itself is then a common cause, and any series
// that follows the clock would pass for a cause of any other. Taking the same functions of time out
// of all columns is the same as conditioning on them (Frisch and Waugh 1933).
//
// A trend is a polynomial, grown three degrees at a time while some series gains more by it, beside
// its own past, than a random walk does by chance. A cycle is a peak in the periodogram of what is
// new in a series, far above the frequencies around it. Its height may drift.
//
// Cost: one Fourier transform for each series and cycle.
#pragma once

#include <string>

#include "sepset/data/dataset.hpp"
#include "sepset/stats/additive/vectors.hpp"

namespace sepset {

struct Trends {
  std::vector<Values> terms = {};  ///< By row; orthogonal, with mean 0 and variance 1.
  bool has_trend = false;
  std::vector<double> periods = {};  ///< In steps.

  /// Such as "a trend" and "a cycle of 12 steps".
  std::vector<std::string> describe() const;
  /// Leaves the column standardized, and its holes as they are.
  void remove_from(Values& column) const;
};

/// `read` gives a variable on all rows, standardized, or nothing if it has no order. Nothing is
/// found without lags.
Trends find_trends(const Dataset& data, const std::function<Values(Node)>& read);

}  // namespace sepset
