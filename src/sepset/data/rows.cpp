#include "sepset/data/rows.hpp"

#include <cmath>

namespace sepset {
namespace {

Column numbers_on_rows(const Column& column, std::span<const std::uint32_t> rows) {
  Column part;
  part.is_declared = column.is_declared;
  part.keeps_scale = column.keeps_scale;
  part.values.reserve(rows.size());
  for (const std::uint32_t r : rows) {
    part.values.push_back(column.values[r]);
    part.missing += std::isnan(column.values[r]) ? 1 : 0;
  }
  return part;
}

Column categories_on_rows(const Column& column, std::span<const std::uint32_t> rows) {
  std::vector<std::size_t> counts(column.levels.size() + 1);
  for (const std::uint32_t r : rows) ++counts[column.codes[r]];
  Column part;
  part.kind = column.kind;
  part.missing = counts.back();
  std::vector<Level> new_code(counts.size());
  for (std::size_t level = 0; level < counts.size(); ++level) {
    new_code[level] = static_cast<Level>(part.levels.size());
    if (level < column.levels.size() && counts[level] > 0)
      part.levels.push_back(column.levels[level]);
  }
  part.codes.reserve(rows.size());
  for (const std::uint32_t r : rows) part.codes.push_back(new_code[column.codes[r]]);
  return part;
}

template <class Fact>
std::vector<Fact> facts_on_rows(const std::vector<Fact>& facts,
                                std::span<const std::uint32_t> rows) {
  std::vector<Fact> part;
  if (facts.empty()) return part;
  part.reserve(rows.size());
  for (const std::uint32_t r : rows) part.push_back(facts[r]);
  return part;
}

}  // namespace

Dataset select_rows(const Dataset& data, std::span<const std::uint32_t> rows) {
  Dataset part{data.names, data.file_order, rows.size(), {}, {}, data.row_facts};
  for (const Column& column : data.columns) {
    part.columns.push_back(column.is_categorical() ? categories_on_rows(column, rows)
                                                   : numbers_on_rows(column, rows));
  }
  const RowFacts& all = data.row_facts;
  RowFacts& facts = part.row_facts;
  facts.source =
      all.source.empty() ? std::vector(rows.begin(), rows.end()) : facts_on_rows(all.source, rows);
  facts.weight = facts_on_rows(all.weight, rows);
  facts.step = all.step.empty() && all.is_serial
                   ? std::vector<std::int64_t>(rows.begin(), rows.end())
                   : facts_on_rows(all.step, rows);
  facts.regime = facts_on_rows(all.regime, rows);
  facts.group = facts_on_rows(all.group, rows);
  for (std::size_t i = 0; i < facts.group.size(); ++i) {
    facts.group[i] =
        i == 0 ? 0 : facts.group[i - 1] + (all.group[rows[i]] == all.group[rows[i - 1]] ? 0 : 1);
  }
  return part;
}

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
