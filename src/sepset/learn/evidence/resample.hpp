// One sample of a data set for the bootstrap.
//
// It has 63.2% of the rows, drawn by position and without replacement: as many distinct rows as a
// draw with replacement has (Efron 1983). A row that is drawn twice would look like dependence, and
// give support to edges that are not there. Where only a covariance matrix is known, the result is
// that of such a part of Gaussian rows that have exactly this covariance: a matrix beta variate,
// from two Wishart ones by Bartlett's (1933) decomposition.
//
// Dependent rows are drawn together: whole groups, or blocks of a series (Carlstein 1986). Each
// regime keeps its share.
//
// Cost: linear in the cells, or O(n³) for a covariance matrix.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/base/words.hpp"
#include "sepset/data/dataset.hpp"

namespace sepset {

/// An estimate varies over the resamples by (1 - share) / share of its own variance.
inline constexpr double kDrawnShare = 0.632;

enum class DrawnUnit : std::uint8_t { rows, blocks, groups };
inline constexpr Vocabulary<DrawnUnit, 3> kDrawnUnits{"unit", {"rows", "blocks", "groups"}};

/// A few groups are all kept, and drawn from within.
DrawnUnit drawn_unit(const RowFacts& facts);

/// Levels that are not drawn are dropped, so a column can become constant.
Dataset resample(const Dataset& data, Random& random);

}  // namespace sepset
