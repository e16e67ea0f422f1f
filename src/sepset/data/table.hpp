// A table as its source gave it: columns in their order, before any is given a type. A file reader
// or a data frame fills it, and `make_dataset` interprets it.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sepset/data/dataset.hpp"

namespace sepset {

/// The limits on a column's distinct labels, and on the number of columns.
inline constexpr std::size_t kMostLevels = 65000;
inline constexpr std::size_t kMostVariables = 100000;
static_assert(kMostLevels < std::numeric_limits<Level>::max());

/// From here on a double no longer holds every whole number.
inline constexpr double kLeastInexactWhole = 0x1p53;

/// A cell that is no number, and its row, counted from 0.
struct StrayWord {
  std::string text;
  std::size_t row = 0;
};

/// What the source of a column, such as a data frame, says that it holds.
enum class Declared : std::uint8_t {
  nothing,
  categories,  ///< Labels stay as they are spelled, and the missing cells are already marked.
  ordered,     ///< The same, and the labels are in their order.
  dates,       ///< `values` has days since 1970-01-01, with the time as a fraction.
};

/// Has `values`, or `codes`, or `overflow`. The type that it gets does not depend on which.
struct TableColumn {
  std::string name;
  std::vector<double> values;  ///< NaN where missing.
  /// Each row's position in `labels`, or labels.size() where missing. Labels are UTF-8, in any
  /// order; they may repeat, be unused, spell numbers or mark missing values.
  std::vector<Level> codes;
  std::vector<std::string> labels;
  /// The first word of a column that has too many distinct cells for `codes`.
  std::optional<StrayWord> overflow;
  bool mostly_words = false;  ///< Of a column with `overflow`.
  Declared declared = Declared::nothing;
  /// The user's markers that the reader has already replaced by missing values.
  std::vector<std::string> markers_met = {};
  /// Each row's text, where `codes` cannot hold it and the column may have a role (roles.hpp).
  std::vector<std::string> cells = {};

  bool has_declared_levels() const {
    return declared == Declared::categories || declared == Declared::ordered;
  }
};

/// One of several files or frames, whose rows follow each other in a table.
struct TablePart {
  std::string name;
  std::size_t first_row = 0;
};

struct Table {
  std::size_t rows = 0;
  std::vector<TableColumn> columns;
  std::vector<std::string> notes;  ///< What the reader decided, as phrases for the summary.
  std::vector<std::string> row_names = {};  ///< Only of a table that may be a square matrix.
  std::vector<TablePart> parts = {};
};

/// The position of the part that has the row. It is 0 if there are no parts.
std::size_t part_of_row(std::span<const TablePart> parts, std::size_t row);

/// Throws unless the column has so many values or codes.
void require_rows(const TableColumn& column, std::size_t rows);

/// Throws if a code is past the labels.
void require_labelled_codes(const TableColumn& column);

/// Throws past `kMostVariables`.
void require_variables_within_limit(std::size_t count);

}  // namespace sepset
