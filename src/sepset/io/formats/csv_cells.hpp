// Small tables of names, as in arc lists and adjacency matrices, and the cells of any CSV output.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sepset/graph/names.hpp"

namespace sepset {

/// The text as a cell: in quotes where needed, and after an apostrophe if a spreadsheet would run
/// it as a formula.
std::string csv_cell(std::string text);

/// The cell of each name. Throws, naming the format, at one that would not be read back whole.
std::vector<std::string> name_cells(const Names& names, std::string_view format);

/// The first of tab, semicolon and comma that the first record has outside quotes; or `kSpaces`.
char header_delimiter(std::string_view text);

/// Visits the cells of each record, as they were before `csv_cell`. Errors get the line's number.
void for_each_record(std::string_view text,
                     const std::function<void(std::vector<std::string>)>& visit);

}  // namespace sepset
