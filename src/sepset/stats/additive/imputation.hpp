// The correlations of columns with holes, by the EM algorithm for a Gaussian law (Dempster, Laird
// and Rubin 1977). They are right if values are missing at random: the chance of a hole may depend
// on the cells of its row that are there. If it depends on nothing, the law need not be Gaussian.
//
// Each row's holes are predicted through the inverse covariance, with a ridge that grows with the
// columns to a row.
//
// Cost: for d columns, O(d³) an iteration and O(d) for each hole. Few holes take two iterations.
#pragma once

#include "sepset/stats/additive/vectors.hpp"
#include "sepset/stats/common/correlations.hpp"

namespace sepset {

bool has_hole(const Values& column);

/// The columns are about standardized. Afterwards they are so under the fitted law, and each hole
/// has its expected value. A stopped run gives the estimate so far.
Correlations fill_holes(std::vector<Values>& columns, const Context& context);

/// Fills each row's holes with a draw from their Gaussian law given its other cells.
void draw_holes(std::vector<Values>& columns, const Context& context);

/// With this share of its cells, it hardly matters how a column's holes are filled.
inline constexpr double kNearlyComplete = 0.98;

}  // namespace sepset
