#include "sepset/data/table.hpp"

#include <algorithm>

#include "sepset/base/words.hpp"

namespace sepset {

std::size_t part_of_row(std::span<const TablePart> parts, std::size_t row) {
  if (parts.empty()) return 0;
  return std::ranges::upper_bound(parts, row, {}, &TablePart::first_row) - parts.begin() - 1;
}

void require_rows(const TableColumn& column, std::size_t rows) {
  const std::size_t cells = column.values.size() + column.codes.size();
  if (cells != rows)
    fail("column '{}' has {}, but the table has {}", column.name, counted(cells, "row"), rows);
}

void require_labelled_codes(const TableColumn& column) {
  Level highest = 0;
  const Level* codes = column.codes.data();
#pragma omp simd reduction(max : highest)
  for (std::size_t row = 0; row < column.codes.size(); ++row)
    highest = highest < codes[row] ? codes[row] : highest;
  if (highest > column.labels.size())
    fail("column '{}': code {} has no label", column.name, highest);
}

void require_variables_within_limit(std::size_t count) {
  if (count <= kMostVariables) return;
  fail("{} columns are more than the limit of {}; each column must be one variable", count,
       kMostVariables);
}

}  // namespace sepset
