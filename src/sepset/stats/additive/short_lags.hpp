// A series that remembers more steps than it has lags.
//
// Its residuals on the lags are then alike in neighbouring rows, and any other slow series stands
// in for the step that is missing, as a false cause (Granger and Newbold 1974). So that step is
// taken as given too: every column is replaced by its residuals on the step before the earliest
// lag.
//
// Cost: O(rows * columns * regressors), for at most 400 regressors.
#pragma once

#include "sepset/stats/additive/row_allowance.hpp"
#include "sepset/stats/additive/trends.hpp"

namespace sepset {

/// Whether the lags leave some variable's residuals alike in neighbouring rows. The columns are
/// standardized, and the first are those of the variables.
bool outlasts_lags(const std::vector<Values>& columns, const Dataset& data, const Context& context);

/// If so, takes one more step as given. The rows that lack it are dropped, also from the allowance.
void allow_for_short_lags(std::vector<Values>& columns, const Dataset& data, const Trends& trends,
                          RowAllowance& allowance, const Context& context);

}  // namespace sepset
