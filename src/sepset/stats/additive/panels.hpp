// Centring short series within their groups, where there are lags. A group's mean holds the shocks
// of later steps, so centred lags are correlated with the errors, by an amount that more groups do
// not lessen (Nickell 1981). That amount follows from the equations of the series. So they are
// fitted, corrected by it and fitted again, until they settle (Bun and Carree 2005). Each variable
// then gets the corrected slopes on the past. Only straight terms take part.
//
// Cost: one regression on all lags, and for each round the cube of the variables, times the lags
// and the steps of a group.
#pragma once

#include "sepset/stats/additive/group_means.hpp"

namespace sepset {

/// The first columns are those of the data's variables. Returns the share of the evidence that
/// centring leaves. Returns nothing and leaves the columns alone, if the groups differ only as far
/// as their own past explains.
std::optional<double> centre_panel(std::vector<Values>& columns, GroupMeans& means,
                                   const Dataset& data, const Context& context);

}  // namespace sepset
