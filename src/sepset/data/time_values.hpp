// Reads the column of `--time`: numbers, dates and times of day (dates.hpp), quarters and weeks
// such as `2024-Q1` and `2024-W05`, numbers such as 20240131 and 202401, or ordered categories.
#pragma once

#include <vector>

#include "sepset/data/column_type.hpp"

namespace sepset {

struct TimeValues {
  std::vector<double> values;  ///< By row. NaN where missing.
  bool are_days = false;       ///< Since 1970-01-01, with the time of day as a fraction.
};

/// `request` may give the order of words. Throws at a cell that is no time, naming its row.
TimeValues read_times(const TableColumn& column, const ColumnRequest& request,
                      const TableFacts& table);

}  // namespace sepset
