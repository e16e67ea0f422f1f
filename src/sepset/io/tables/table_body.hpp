// One pass over the rows of a delimited table. Threads take stretches of lines and write straight
// into the columns. Each splits a batch of rows, then converts it column by column, so that one
// dictionary and one output stream are in use at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sepset/data/markers.hpp"
#include "sepset/data/table.hpp"
#include "sepset/io/tables/decimal_mark.hpp"
#include "sepset/io/tables/table_layout.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

enum class Storage : std::uint8_t { labels, values, text, none };

struct BodyPlan {
  std::vector<Storage> storage;  ///< By column.
  std::optional<Decimal> mark;   ///< Without one, only plain numbers are values.
  ColumnMarkers missing;
};

/// Reads the rows that start before the offset `end`. Labels are cleaned, but not respelled. A
/// column that its storage cannot hold comes back without cells: one of values with its first word
/// in `overflow`. Throws at a row of the wrong length.
Table read_body(const Text& text, const TableLayout& layout, std::size_t end, const BodyPlan& plan,
                const Context& context);

}  // namespace sepset
