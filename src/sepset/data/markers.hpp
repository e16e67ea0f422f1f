// Which markers of missing values hold in which column, and which of them match nothing.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sepset/data/cells.hpp"
#include "sepset/data/table.hpp"

namespace sepset {

/// A word of the user's, such as `Glucose=0`, that may name a column and give it a value.
struct ColumnWord {
  std::string column;
  std::string value;
};

/// Splits at the first `=` that follows one of the names. Nothing if there is none.
std::optional<ColumnWord> split_column_word(std::string_view word,
                                            std::span<const std::string> names);

class ColumnMarkers {
 public:
  ColumnMarkers(const MissingMarkers& given, std::span<const std::string> names);

  /// The markers for all columns, and this column's own.
  const MissingMarkers& of(const std::string& column) const;

  /// The user's words that match no cell of the chosen columns, but for those that may match in
  /// another column. It takes at most one pass over the cells for each word.
  std::vector<std::string> idle(const Table& table, const Names& names,
                                const NodeSet& chosen) const;

 private:
  MissingMarkers common_;
  std::map<std::string, MissingMarkers> by_column_;
};

/// For a reader that replaces markers itself: adds the cell to `met`, unless it is there.
void note_marker(std::string_view cell, std::vector<std::string>& met);

/// The value that a user's word stands for among the column's `values`: a number, or a date's days.
std::optional<double> value_in(const TableColumn& column, const std::string& word);

/// Whether a value of the column is that one. Dates may differ by rounding.
bool is_same_value(const TableColumn& column, double value, double wanted);

/// Turns the user's markers into NaN among these values of the column.
void blank_markers(const TableColumn& column, const MissingMarkers& markers,
                   std::vector<double>& values);

/// Whether people or programs often write this for a missing value: `n/a`, Stata's `.a`, a
/// spreadsheet's `#DIV/0!` and their like.
bool is_likely_marker(std::string_view text);

}  // namespace sepset
