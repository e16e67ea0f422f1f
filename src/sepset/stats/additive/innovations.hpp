// What is new in each row of a series: the residuals of a vector autoregression.
//
// If errors linger from row to row, the errors of the row before are a linear function of that
// row's columns. So the residuals on those columns obey the same equations as the rows themselves,
// with independent errors (Cochrane and Orcutt 1949; Swanson and Granger 1997). A fading mean of
// the rows before that serves dependence that lasts longer, and is used where it helps. Where the
// rows are too few for so many regressors, all columns lose the same multiple of their own last
// value, which also keeps the equations.
//
// Cost: O(rows * columns * regressors), for at most 400 regressors.
#pragma once

#include "sepset/stats/additive/vectors.hpp"

namespace sepset {

/// The most earlier values that a regression on so many rows can afford.
inline std::size_t room_for_regressors(std::size_t rows) {
  return std::min<std::size_t>(rows / 4, 400);
}

/// Leaves each response its residuals. All columns are centred, and have no holes.
void regress_on(const std::vector<Values>& regressors, std::vector<Values>& responses,
                const Context& context);

/// Replaces the columns, which have no holes, by their residuals in the rows that follow another.
/// The first `lines` columns are preferred as regressors. Returns the number of regressors.
std::size_t take_innovations(std::vector<Values>& columns, std::size_t lines, const RowFacts& facts,
                             const Rows& following, const Context& context);

}  // namespace sepset
