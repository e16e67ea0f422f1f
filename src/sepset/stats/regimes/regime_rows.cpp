#include "sepset/stats/regimes/regime_rows.hpp"

#include "sepset/base/words.hpp"
#include "sepset/data/rows.hpp"

namespace sepset {

bool has_regimes(const Dataset& data) {
  const RowFacts& facts = data.row_facts;
  return !facts.regime.empty() && (facts.regimes.size() > 1 || facts.has_targets);
}

std::vector<Rows> rows_of_regimes(const Dataset& data) {
  std::vector<Rows> rows(data.row_facts.regimes.size());
  for (std::uint32_t r = 0; r < data.rows; ++r) rows[data.row_facts.regime[r]].push_back(r);
  return rows;
}

std::vector<RegimeSet> regimes_leaving_alone(const Dataset& data) {
  const std::vector<Rows> rows = rows_of_regimes(data);
  RegimeSet all = all_nodes(static_cast<Node>(rows.size()));
  std::erase_if(all, [&](Node regime) { return rows[regime].empty(); });
  std::vector<RegimeSet> alone(data.size(), all);
  for (const Node regime : all) {
    for (const std::string& target : data.row_facts.regimes[regime].targets) {
      if (const std::optional<Node> v = data.names.find(target)) std::erase(alone[*v], regime);
    }
  }
  return alone;
}

Dataset select_regimes(const Dataset& data, const RegimeSet& regimes) {
  Rows rows;
  for (std::uint32_t r = 0; r < data.rows; ++r) {
    if (contains(regimes, data.row_facts.regime[r])) rows.push_back(r);
  }
  return select_rows(data, rows);
}

Dataset without_regimes(Dataset data) {
  data.row_facts.regime.clear();
  data.row_facts.regimes.clear();
  data.row_facts.has_targets = false;
  return data;
}

Dataset with_context_columns(Dataset data, const std::vector<RegimeSet>& columns) {
  std::vector<std::string> names = data.names.all();
  for (const RegimeSet& regimes : columns) {
    data.file_order.push_back(static_cast<Node>(names.size()));
    names.push_back(fmt::format("{}{:09}", '\xff', names.size()));  // sorts after all text
    std::vector<Level> code(data.row_facts.regimes.size());
    Column& column = data.columns.emplace_back();
    column.kind = ColumnKind::label;
    column.levels = {"others"};
    for (const Node regime : regimes) {
      code[regime] = static_cast<Level>(column.levels.size());
      column.levels.push_back(fmt::format("regime {}", regime));
    }
    for (const Level regime : data.row_facts.regime) column.codes.push_back(code[regime]);
  }
  data.names = Names(std::move(names));
  return without_regimes(std::move(data));
}

}  // namespace sepset
