// A covariance or correlation matrix that was saved as a table, as pandas, R and spreadsheets do
// it: whole or one triangle, with or without the names of its rows.
#pragma once

#include <cstddef>

#include "sepset/data/given_covariance.hpp"
#include "sepset/data/table.hpp"

namespace sepset {

/// Whether the table is square, but for a column that may name the rows. It needs no cells.
bool may_be_matrix(const Table& table);

/// Throws if the table is such a matrix, whose rows must not be taken for observations.
void require_rows_of_data(const Table& table);

/// Named rows are put in the order of the columns. Throws unless the table is a square of numbers.
GivenCovariance matrix_of(const Table& table, std::size_t sample_size);

}  // namespace sepset
