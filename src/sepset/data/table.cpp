#include "sepset/data/table.hpp"

#include "sepset/base/error.hpp"

namespace sepset {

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
