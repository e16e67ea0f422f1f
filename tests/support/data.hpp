// Small data sets for tests.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/data/dataset.hpp"

namespace sepset {

/// Independent columns with these numbers of levels.
Dataset uniform_categories(const std::vector<std::size_t>& levels, std::size_t rows,
                           Random& random);

/// Makes each value of these complete columns missing with a probability.
void punch_holes(Dataset& data, Nodes nodes, double probability, Random& random);

/// The same data with rows and columns in reverse order.
Dataset reversed(Dataset data);

}  // namespace sepset
