#include "sepset/stats/additive/codes.hpp"

#include <cmath>
#include <set>

#include "sepset/stats/additive/level_orders.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostCodes = 200;
constexpr std::size_t kLeastRowsPerCode = 5;
constexpr std::ptrdiff_t kLeastWitnesses = 3;

std::optional<Column> as_category(const Column& column) {
  std::set<double> distinct;
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    distinct.insert(value);
    if (value != std::trunc(value) || distinct.size() > kMostCodes) return std::nullopt;
  }
  const std::vector<double> sorted(distinct.begin(), distinct.end());
  Column category{ColumnKind::numbered, {}, {}, {}, column.missing};
  for (const double value : sorted) category.levels.push_back(fmt::format("{}", value));
  for (const double value : column.values) {
    const auto place = std::isnan(value) ? sorted.end() : std::ranges::lower_bound(sorted, value);
    category.codes.push_back(static_cast<Level>(place - sorted.begin()));
  }
  return category;
}

}  // namespace

std::optional<Dataset> with_codes_as_categories(const Dataset& data, bool insist,
                                                const Context& context) {
  NodeSet numbers = all_nodes(static_cast<Node>(data.columns.size()));
  std::erase_if(numbers, [&](Node v) { return data.is_categorical(v); });
  NodeSet numbered = all_nodes(static_cast<Node>(data.columns.size()));
  std::erase_if(numbered, [&](Node v) {
    return data.columns[v].kind != ColumnKind::numbered || data.columns[v].levels.size() < 3;
  });
  if (numbers.empty() || (!insist && std::ssize(numbered) < kLeastWitnesses)) return std::nullopt;
  Dataset coded{data.names, data.file_order, data.rows, std::vector<Column>(data.size()),
                {},         data.row_facts};
  for (const Node v : numbers) {
    std::optional<Column> category =
        data.columns[v].is_declared ? std::nullopt : as_category(data.columns[v]);
    if (!category || (!insist && category->levels.size() * kLeastRowsPerCode > data.rows))
      return std::nullopt;
    coded.columns[v] = std::move(*category);
  }
  for (Node v = 0; v < data.size(); ++v) {
    if (data.is_categorical(v)) coded.columns[v] = data.columns[v];
  }
  if (insist) return coded;
  const auto is_mostly_refuted = [&](const Dataset& table, Nodes nodes) {
    const LevelOrders orders = judge_level_orders(table, context);
    return !orders.prevail && 2 * std::ranges::count_if(nodes, [&](Node v) {
                                return orders.ordered[v];
                              }) < std::ssize(nodes);
  };
  if (!is_mostly_refuted(data, numbered) || !is_mostly_refuted(coded, numbers)) return std::nullopt;
  return coded;
}

}  // namespace sepset
