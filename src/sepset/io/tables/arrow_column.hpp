// Turns an Arrow column into a column of a `Table`, in one pass over its cells.
//
// Numbers and decimals are numbers, and durations are seconds. Dates, times and timestamps are
// declared dates, in UTC if they have a time zone. Booleans and strings are text. A dictionary is
// declared categories, ordered if its flag says so. Nulls are missing.
#pragma once

#include "sepset/data/cells.hpp"
#include "sepset/data/table.hpp"
#include "sepset/io/tables/arrow_stream.hpp"

namespace sepset::arrow {

/// Throws at any other type, such as a list.
TableColumn table_column(const Series& series, const MissingMarkers& missing);

}  // namespace sepset::arrow
