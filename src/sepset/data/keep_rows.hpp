// Cuts a column down in place.
#pragma once

#include <cstddef>
#include <vector>

namespace sepset {

/// `rows` ascend, and there is at least one. The storage that a column does not use stays empty.
template <class Cell, class Row>
void keep_rows(std::vector<Cell>& cells, const std::vector<Row>& rows) {
  if (cells.size() <= rows.back()) return cells.clear();
  for (std::size_t i = 0; i < rows.size(); ++i) cells[i] = cells[rows[i]];
  cells.resize(rows.size());
}

}  // namespace sepset
