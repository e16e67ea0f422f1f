// The two ways to read an ordered column as numbers: its values, and the normal scores of its ranks
// (the nonparanormal model of Liu, Lafferty and Wasserman 2009). Tied values get the mean score of
// their stretch of the normal law. A column that looks Gaussian needs only the first, and no sort.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/stats/additive/vectors.hpp"

namespace sepset {

/// Both readings are standardized, and NaN where a value is missing or wild.
struct Readings {
  Values values;
  Values scores;  ///< Empty if the values serve as their own.
  /// The share of a Gaussian trait's variance that its scores keep, if it is read with these ties.
  double reliability = 1;

  const Values& normal() const { return scores.empty() ? values : scores; }
  /// Whether ties are so many that the values have no density.
  bool is_coarse() const { return reliability < 0.995; }
};

/// On these rows. A category has the values that its levels spell, or else their positions.
Readings read_column(const Column& column, const Rows& rows, const Rows& wild, bool with_scores);

/// By skewness and kurtosis (Jarque and Bera 1987), and by ties. Among many columns, the
/// least Gaussian one may stray further.
bool looks_gaussian(const Values& values, std::size_t among = 1);

}  // namespace sepset
