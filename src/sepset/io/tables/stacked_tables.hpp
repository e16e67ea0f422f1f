// Several tables with the same columns as one, before any column has a type. The cost is linear in
// the cells.
#pragma once

#include <string>
#include <vector>

#include "sepset/data/cells.hpp"
#include "sepset/data/table.hpp"

namespace sepset {

/// The rows of each table in turn, with the columns in the first one's order. `names` become those
/// of the `parts`. Throws, naming the columns, unless all tables have the same.
Table stack_tables(std::vector<Table> tables, const std::vector<std::string>& names,
                   const MissingMarkers& missing);

}  // namespace sepset
