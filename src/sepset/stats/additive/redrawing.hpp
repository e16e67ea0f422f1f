// Values for holes that respect curves, by stochastic EM (Celeux and Diebolt 1985) in the additive
// model of a DAG.
//
// The EM of imputation.hpp takes all terms as jointly Gaussian. That is wrong where a parent is
// missing and acts through a U: its child then points to two values, and not to the one between.
// Here each hole is drawn in turn from its law given the rest of its row, on a grid of observed
// values, and the regressions are fitted again after each sweep.
//
// Cost: for each sweep, the correlations and O(holes * grid * families).
#pragma once

#pragma once

#include "sepset/graph/graph.hpp"
#include "sepset/stats/additive/design.hpp"

namespace sepset {

/// Changes the holes of `columns`, which are laid out as in `design` and have all its rows. `holes`
/// has the rows of each variable, in the order of drawing. Returns the mean correlations of the
/// later sweeps.
Correlations redraw_holes(const Design& design, const Graph& dag, const std::vector<Rows>& holes,
                          std::vector<Values>& columns, const Context& context);

}  // namespace sepset
