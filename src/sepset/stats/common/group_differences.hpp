// Whether groups of rows differ in a column: the F test of a one-way analysis of variance.
//
// Cost: linear in the rows.
#pragma once

#include <span>

#include "sepset/data/dataset.hpp"

namespace sepset {

/// Fewer say little about how much groups vary.
inline constexpr std::size_t kFewestGroups = 20;

/// Weighted, if the rows are.
std::vector<double> means_by_group(std::span<const double> column, const RowFacts& facts);

/// Of a column without holes, at the level 0.01 for so many columns together.
bool differs_between_groups(std::span<const double> column, const RowFacts& facts,
                            std::size_t columns);

/// Whether there are fewer groups than that, and no column differs between them, as where a table
/// was split into two files. Allowing for such groups would only add noise.
bool are_few_alike_groups(const Dataset& data);

}  // namespace sepset
