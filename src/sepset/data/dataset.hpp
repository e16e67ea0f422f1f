// Typed data, ready for tests and scores: columns, or only their covariance matrix.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sepset/graph/names.hpp"

namespace sepset {

using Level = std::uint16_t;

struct Column {
  bool categorical = false;
  /// Categories: the levels that occur, sorted, and each row's position among them. A missing
  /// value has the code levels.size().
  std::vector<std::string> levels;
  std::vector<Level> codes;
  /// Numbers: finite, or NaN where missing.
  std::vector<double> values;
  std::size_t missing = 0;
};

struct Dataset {
  Names names;
  std::vector<Node> file_order;  ///< The variables in the order of the user's columns.
  std::size_t rows = 0;
  std::vector<Column> columns;     ///< By node. Empty if only `covariance` is known.
  std::vector<double> covariance;  ///< Full and by node, row after row. Empty if there are columns.

  Node size() const { return names.size(); }
  bool is_categorical(Node v) const { return !columns.empty() && columns[v].categorical; }
  double observed_share(Node v) const {
    return is_complete(v) ? 1
                          : 1 - static_cast<double>(columns[v].missing) / static_cast<double>(rows);
  }
  bool is_complete(Node v) const { return columns.empty() || columns[v].missing == 0; }
};

}  // namespace sepset
