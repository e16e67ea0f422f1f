// A part of a large table, for the choices that need only some thousands of rows.
//
// The rows are sorted by a hash of their cells and taken at even steps. So the sample does not
// depend on the order of the rows, and rows that are alike enter it in proportion.
//
// Cost: one pass over the cells and one sort, or nothing if all rows are taken.
#pragma once

#include "sepset/data/dataset.hpp"

namespace sepset {

using Rows = std::vector<std::uint32_t>;

/// All rows, in an order that their cells decide.
Rows rows_by_hash(const Dataset& data);

Rows sample_rows(const Dataset& data, std::size_t most);

/// The same, except that a row's chance follows its weight. No row is taken twice, so there may be
/// far fewer than `most`.
Rows representative_rows(const Dataset& data, std::size_t most);

}  // namespace sepset
