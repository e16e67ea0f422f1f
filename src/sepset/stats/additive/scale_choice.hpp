// Whether each ordered column is linear in its values or in its normal scores.
//
// A higher correlation is no guide: ranks raise it also where the values are linear and the errors
// skewed. So each column is regressed on its closest partners, and they on it, on both scales. The
// measure is the information that the regression gives: the entropy of the response less that of
// its residuals, by spacings (Vasicek 1976). In the direction with the most, the response's better
// scale gets a vote, and so does the scale on which the predictor acts more like a line. A column's
// votes are added to the mean vote of the table, since its columns tend to be alike.
//
// Cost: a few sorts of the sample for each column that is not Gaussian.
#pragma once

#include "sepset/graph/node_set.hpp"
#include "sepset/stats/additive/readings.hpp"

namespace sepset {

/// By node: true for the scores. `partners` lists each node's closest others, the closest first.
std::vector<bool> prefer_scores(const std::vector<Readings>& readings,
                                const std::vector<std::vector<Node>>& partners,
                                const Context& context);

/// For the first rows of a series or of groups: whether the steps from row to row are more even on
/// the values than on the scores. A series that wanders has any shape, so its ranks mean little.
bool steps_favour_values(const Readings& readings, const RowFacts& facts);

}  // namespace sepset
