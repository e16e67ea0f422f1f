// The last step for numbers: a walk over the legal graphs of the class, scored by the BIC of their
// Gaussian fit. The score is a sum over components, which are cached. Each `--` or `<->` edge costs
// a little more than an arrow, so that ties and near ties go to arrows.
//
// With many rows, any edge pays for itself as a patch for a misplaced one, and the walk buries its
// mistakes under extra edges. So each attempt first weighs the fit as if there were a few hundred
// rows, where only the strong edges survive, and brings in the rest of the rows in steps.
#pragma once

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/common/correlations.hpp"

namespace sepset {

/// Makes several attempts from `thinned` and from the DAG, which are members of the class, and
/// merges their best parts. `edge_cost` is in units of log-likelihood.
Graph walk_on_fit(const Problem& problem, const Correlations& correlations, double edge_cost,
                  const Graph& dag, const Graph& thinned);

}  // namespace sepset
