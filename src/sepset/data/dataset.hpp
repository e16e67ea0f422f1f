// Typed data, ready for tests and scores: columns, or only their covariance matrix.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sepset/graph/names.hpp"

namespace sepset {

using Level = std::uint16_t;

/// What a column's values mean. All kinds but the first are categories.
enum class ColumnKind : std::uint8_t {
  number,
  label,     ///< The levels have no order.
  numbered,  ///< The levels suggest an order, which a model may use if the data bear it out.
  ordered,   ///< The order of the levels was declared.
};

struct Column {
  ColumnKind kind = ColumnKind::number;
  /// Categories: the levels that occur, in their order or else sorted, and each row's position
  /// among them. A missing value has the code levels.size().
  std::vector<std::string> levels;
  std::vector<Level> codes;
  /// Numbers: finite, or NaN where missing.
  std::vector<double> values;
  std::size_t missing = 0;
  bool is_declared = false;  ///< The user has said that these are numbers.
  bool keeps_scale = false;  ///< The user has chosen the scale of these numbers.

  bool is_categorical() const { return kind != ColumnKind::number; }
};

/// One condition of an experiment.
struct Regime {
  std::string name;
  std::vector<std::string> targets = {};  ///< The variables that it acted on.
};

/// What is known of the rows besides their cells. Each of the first lists has an entry for each
/// row, or none. The rows are in the order of their groups, and within a group in that of time.
struct RowFacts {
  std::vector<std::uint32_t> source = {};  ///< Its place among the user's rows, if that differs.
  std::vector<double> weight = {};         ///< Sampling weights: positive, on any scale.
  std::vector<std::uint32_t> group = {};   ///< Numbered from 0 without a gap.
  std::vector<std::int64_t> step = {};     ///< Its time. The row before in time has one less.
  std::vector<Level> regime = {};          ///< A position in `regimes`.

  std::vector<Regime> regimes = {};
  bool has_targets = false;  ///< The user has said what the regimes acted on.
  std::size_t lags = 0;      ///< The columns `X:1` to `X:lags` hold earlier values of each X.
  bool is_serial = false;    ///< Rows depend on the rows before them.

  std::size_t groups() const { return group.empty() ? 0 : group.back() + std::size_t{1}; }

  /// Whether row r comes so many steps after row r - distance, in the same group.
  bool follows(std::size_t r, std::size_t distance = 1) const {
    return r >= distance && (group.empty() || group[r] == group[r - distance]) &&
           (step.empty() || step[r] - step[r - distance] == static_cast<std::int64_t>(distance));
  }
};

struct Dataset {
  Names names;
  std::vector<Node> file_order;  ///< The variables in the order of the user's columns.
  std::size_t rows = 0;
  std::vector<Column> columns;     ///< By node. Empty if only `covariance` is known.
  std::vector<double> covariance;  ///< Full and by node, row after row. Empty if there are columns.
  RowFacts row_facts = {};

  Node size() const { return names.size(); }
  bool is_categorical(Node v) const { return !columns.empty() && columns[v].is_categorical(); }
  double observed_share(Node v) const {
    return is_complete(v) ? 1
                          : 1 - static_cast<double>(columns[v].missing) / static_cast<double>(rows);
  }
  bool is_complete(Node v) const { return columns.empty() || columns[v].missing == 0; }
};

}  // namespace sepset
