// Small tables of names, as in arc lists and adjacency matrices, and the cells of any CSV output.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sepset/graph/names.hpp"
#include "sepset/io/text/records.hpp"

namespace sepset {

/// The text as a cell: in quotes where needed, and after an apostrophe if a spreadsheet would run
/// it as a formula.
std::string csv_cell(std::string text);

/// The cell of each name. Throws, naming the format, at one that would not be read back whole.
std::vector<std::string> name_cells(const Names& names, std::string_view format);

/// The first of tab, semicolon and comma that the first record has outside quotes; or `kSpaces`.
char header_delimiter(std::string_view text);

struct TableStart {
  std::size_t offset;
  char delimiter;
};

/// Whether a line's cells, parted by this delimiter, are the first row of a table.
using IsFirstRow = std::function<bool(const std::vector<std::string>&, char)>;

/// Has the cells `from` and `to`, and is no comment or sentence.
bool is_arc_header(const std::vector<std::string>& cells, char delimiter);

/// The first such row near the top, below any title and Excel's `sep=` line.
std::optional<TableStart> find_table(const Text& text, const IsFirstRow& is_first_row);

/// Visits the cells of each record, as they were before `csv_cell`, from the row that `find_table`
/// gives or else from the top. Errors get the line's number.
void for_each_record(std::string_view text, const IsFirstRow& is_first_row,
                     const std::function<void(std::vector<std::string>)>& visit);

}  // namespace sepset
