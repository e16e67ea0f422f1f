// Delimited tables, as people and programs save them. The first rows suggest the decimal mark, and
// whether each column is best kept as labels or as values. If later rows disagree, the table is
// read again; the result never depends on the guess. `records.hpp` says why the scanner is our own.
#pragma once

#include <functional>
#include <optional>

#include "sepset/data/cells.hpp"
#include "sepset/data/selection.hpp"
#include "sepset/data/table.hpp"
#include "sepset/io/tables/decimal_mark.hpp"
#include "sepset/io/text/records.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

/// What is absent is found from the text.
struct DelimitedOptions {
  std::optional<char> delimiter;
  std::optional<Decimal> decimal;
  std::optional<std::size_t> header_line;  ///< Counted from 1.
  /// Whether a column of numbers must come back as labels, which show how each was spelled.
  std::function<bool(const std::string& column)> keeps_spelling = {};
  /// Whether a column is read whatever the selection, and as `cells` if it has too many labels.
  std::function<bool(const std::string& column)> has_role = {};
};

/// A delimiter from its name (comma, tab, semicolon, space) or from the character itself.
char parse_delimiter(std::string_view word);

/// The columns that `selection` does not use may come back without cells, unless the table is
/// about square and so may be a matrix, or may be a table of counts.
Table parse_delimited(const Text& text, const DelimitedOptions& options = {},
                      const MissingMarkers& missing = {}, const Selection& selection = {},
                      const Context& context = {});

}  // namespace sepset
