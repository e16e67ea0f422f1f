#include "support/data.hpp"

namespace sepset {

Dataset uniform_categories(const std::vector<std::size_t>& levels, std::size_t rows,
                           Random& random) {
  const auto count = static_cast<Node>(levels.size());
  Dataset data{Names::numbered(count), all_nodes(count), rows, {}, {}};
  for (const std::size_t size : levels) {
    Column& column = data.columns.emplace_back();
    column.kind = ColumnKind::label;
    column.levels = Names::numbered(static_cast<Node>(size)).all();
    for (std::size_t r = 0; r < rows; ++r) column.codes.push_back(random.below(size));
  }
  return data;
}

void punch_holes(Dataset& data, Nodes nodes, double probability, Random& random) {
  for (const Node v : nodes) {
    Column& column = data.columns[v];
    for (std::size_t r = 0; r < data.rows; ++r) {
      if (!random.chance(probability)) continue;
      ++column.missing;
      if (column.is_categorical()) {
        column.codes[r] = column.levels.size();
      } else {
        column.values[r] = NAN;
      }
    }
  }
}

Dataset reversed(Dataset data) {
  std::reverse(data.file_order.begin(), data.file_order.end());
  for (Column& column : data.columns) {
    std::reverse(column.codes.begin(), column.codes.end());
    std::reverse(column.values.begin(), column.values.end());
  }
  return data;
}

}  // namespace sepset
