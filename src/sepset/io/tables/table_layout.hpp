// Where a delimited table's header and rows are, and what parts its cells, from its first records.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sepset/io/text/records.hpp"

namespace sepset {

struct TableLayout {
  char delimiter = ',';
  std::vector<std::string> names;  ///< Of the variables: distinct, and none empty.
  std::size_t first_cell = 0;      ///< 1 if each row starts with its name.
  std::size_t header = 0;          ///< The offsets of the header, and of the text after it.
  std::size_t body = 0;
  std::vector<std::string> notes;
};

/// Takes the delimiter under which most records have the same number of cells. The header is the
/// first record of that width, and what stands above it is a title. The user may give the
/// delimiter and the header's line. Throws if there is no usable header.
TableLayout find_layout(const Text& text, std::optional<char> delimiter,
                        std::optional<std::size_t> header_line);

}  // namespace sepset
