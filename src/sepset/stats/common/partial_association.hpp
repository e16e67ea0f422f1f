// How strongly two variables are associated given others, on a scale from 0 to 1.
//
// For two ordered variables it is the size of their partial correlation, which also has a sign.
// Otherwise it is the root mean square of their partial canonical correlations, which for two
// categories is Cramér's (1946) V, less what chance gives (Bergsma 2013).
//
// Cost: one inverse for all pairs of a set of numbers; one table for a pair of categories.
#pragma once

#include <cmath>

#include "sepset/graph/graph.hpp"
#include "sepset/stats/common/contingency.hpp"
#include "sepset/stats/common/correlations.hpp"

namespace sepset {

struct PartialAssociation {
  double value = NAN;  ///< NaN where the others determine one of the two.
  bool has_sign = false;
};

/// For each pair, given the rest of `set`, which holds both. `columns_of` gives a variable's
/// columns among the correlations; one with a single column has an order.
std::vector<PartialAssociation> partial_associations(
    const Correlations& correlations, const std::function<std::vector<Node>(Node)>& columns_of,
    Nodes set, std::span<const Pair> pairs);

/// Of two categories, pooled over the strata of the given ones. A sign counts the levels'
/// positions.
PartialAssociation partial_association(const Tabulator& tabulator, Pair pair, Nodes given,
                                       bool with_sign);

}  // namespace sepset
