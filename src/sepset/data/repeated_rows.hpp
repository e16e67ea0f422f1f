// Finds rows that are copies, as a faulty join or an export that ran twice leaves them. Copies make
// independent columns look dependent, most of all categories with many levels.
//
// Rows also repeat by chance, but then many more of them nearly repeat. So repeats count as copies
// if the distinct rows that repeat are at least four times as many as the pairs that differ in just
// one column, and five more. That takes five columns that vary, and a quarter of the rows distinct.
// Columns that change together, such as a country and its currency, hide near repeats; so the rows
// are also kept if pairs that differ in a few columns are suddenly common.
//
// Rows are compared by 64-bit hashes, and the verdict does not depend on their order. A large table
// without copies is cleared by a sample of about 2000 rows; one with copies takes a few passes.
#pragma once

#include <cstddef>

#include "sepset/data/dataset.hpp"

namespace sepset {

/// If rows are copies, keeps only the first of each. Returns the number of rows removed.
std::size_t remove_copied_rows(Dataset& data);

}  // namespace sepset
