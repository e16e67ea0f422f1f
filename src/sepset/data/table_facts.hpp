// What the columns of a table share while they are read, and how a message names one of its cells.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sepset/data/markers.hpp"
#include "sepset/data/table.hpp"

namespace sepset {

struct TableFacts {
  std::size_t rows;
  std::span<const std::uint32_t> source_rows;  ///< For messages, if rows were filtered or sorted.
  const ColumnMarkers& missing;
  bool merge_case;
  std::span<const TablePart> parts = {};

  std::size_t source_row(std::size_t row) const {
    return source_rows.empty() ? row : source_rows[row];
  }
  /// As the user counts it: "row 7", or "row 7 of b.csv".
  std::string row_name(std::size_t row) const;
  /// "row 7, column 'age'".
  std::string place(std::size_t row, const std::string& column) const;
  /// The same for a row of the source.
  std::string source_place(std::size_t row, const std::string& column) const;
};

}  // namespace sepset
