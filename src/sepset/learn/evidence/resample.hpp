// One bootstrap sample of a data set.
//
// Rows are drawn by position, with replacement. Where only a covariance matrix is known, the result
// is that of as many Gaussian rows with that covariance, drawn in one step by Bartlett's (1933)
// decomposition of the Wishart law.
//
// Cost: linear in the cells, or O(n³) for a covariance matrix.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/data/dataset.hpp"

namespace sepset {

/// Levels that are not drawn are dropped, so a column can become constant.
Dataset resample(const Dataset& data, Random& random);

}  // namespace sepset
