// The rows and columns that the user wants. They are chosen before any column has a type, so a
// fault in the rest stops nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sepset/data/cells.hpp"
#include "sepset/data/summary.hpp"
#include "sepset/data/table.hpp"

namespace sepset {

class ColumnMarkers;
class Findings;

/// A number matches in any spelling, and a marker of missing values matches every missing cell.
/// A missing cell is neither equal nor unequal to any other value.
struct RowFilter {
  std::string column;
  std::string value;
  bool equal = true;
};

/// From `COLUMN=VALUE` or `COLUMN!=VALUE`.
RowFilter parse_row_filter(std::string_view text);

struct Selection {
  std::vector<std::string> columns;  ///< All, if empty.
  std::vector<std::string> exclude;
  /// A row must meet all of them, but only one of the equalities on a column.
  std::vector<RowFilter> where;
  /// The columns that a question names. If any, only they are used, and none may be left out.
  std::vector<std::string> needed;
};

/// Throws on unknown names, and if nothing is left.
NodeSet choose_columns(const Names& names, const Selection& selection);

/// In the order of `header`.
std::vector<LeftOut> columns_not_chosen(const std::vector<std::string>& header, const Names& names,
                                        const NodeSet& chosen);

/// Cuts the table down. Returns the former position of each row, or nothing without filters.
std::vector<std::uint32_t> select(Table& table, const Names& names, const NodeSet& chosen,
                                  const std::vector<RowFilter>& where, const ColumnMarkers& missing,
                                  Findings& findings);

}  // namespace sepset
