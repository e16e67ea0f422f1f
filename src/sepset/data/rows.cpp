#include "sepset/data/rows.hpp"

#include <cmath>

namespace sepset {

Dataset select_variables(const Dataset& data, const NodeSet& nodes) {
  Dataset part{Names(data.names.of(nodes)), {}, data.rows, {}, {}, data.row_facts};
  for (const Node v : data.file_order) {
    if (const auto kept = part.names.find(data.names[v])) part.file_order.push_back(*kept);
  }
  for (const std::size_t v : nodes) {
    if (!data.columns.empty()) {
      part.columns.push_back(data.columns[v]);
      continue;
    }
    for (const Node w : nodes) part.covariance.push_back(data.covariance[v * data.size() + w]);
  }
  return part;
}

std::vector<std::uint32_t> shared_rows(const Dataset& data, Nodes nodes) {
  std::vector<std::uint32_t> rows(data.rows);
  std::iota(rows.begin(), rows.end(), 0);
  for (const Node v : nodes) {
    if (data.is_complete(v)) continue;
    const Column& column = data.columns[v];
    std::size_t kept = 0;
    for (const std::uint32_t r : rows) {
      rows[kept] = r;
      const bool present = column.is_categorical() ? column.codes[r] < column.levels.size()
                                                   : !std::isnan(column.values[r]);
      kept += present ? 1 : 0;
    }
    rows.resize(kept);
  }
  return rows;
}

bool all_complete(const Dataset& data, Nodes nodes) {
  return std::all_of(nodes.begin(), nodes.end(), [&](Node v) { return data.is_complete(v); });
}

bool is_constant(const Dataset& data, Node v) {
  if (data.columns.empty()) return data.covariance[std::size_t{1} * v * data.size() + v] <= 0;
  const Column& column = data.columns[v];
  if (column.is_categorical()) return column.levels.size() < 2;
  double first = NAN;
  for (const double value : column.values) {
    if (std::isnan(first)) first = value;
    if (value < first || value > first) return false;
  }
  return true;
}

NodeSet constant_variables(const Dataset& data) {
  NodeSet nodes = all_nodes(data.size());
  std::erase_if(nodes, [&](Node v) { return !is_constant(data, v); });
  return nodes;
}

}  // namespace sepset
