#include "sepset/data/regimes.hpp"

#include <algorithm>
#include <map>

#include "sepset/base/words.hpp"
#include "sepset/data/column_type.hpp"

namespace sepset {
namespace {

// Nothing for a level that is neither on nor off.
std::optional<bool> flag_state(const std::string& level) {
  const std::string word = lowercase(level);
  if (parse_number(word) == 1.0 || word == "true" || word == "yes") return true;
  if (parse_number(word) == 0.0 || word == "false" || word == "no") return false;
  return std::nullopt;
}

bool spells_level(std::string_view word, const std::string& level) {
  const std::optional<double> number = number_with_any_mark(std::string(word));
  return word == level || (number && number == parse_number(level));
}

// A name may have commas of its own.
std::vector<std::string> target_nodes(std::string_view list, const Names& variables) {
  if (variables.find(std::string(list))) return {std::string(list)};
  std::vector<std::string> nodes;
  while (!list.empty()) {
    const std::size_t end = std::min(list.find(','), list.size());
    nodes.emplace_back(trim(list.substr(0, end)));
    list.remove_prefix(std::min(end + 1, list.size()));
    if (!variables.find(nodes.back())) {
      fail("--target: '{}' is not a variable; the variables are {}", nodes.back(),
           listing(variables.all()));
    }
  }
  return nodes;
}

[[noreturn]] void refuse_regimes(const std::string& column) {
  fail("--regime: column '{}' makes more than the limit of {} regimes; --group takes any number",
       column, kMostRegimes);
}

}  // namespace

void RegimeColumns::add(const TableColumn& column, const TableFacts& table) {
  if (column.overflow) refuse_regimes(column.name);
  Column typed = type_column(column, {ColumnType::categorical, true}, table).column;
  const bool is_flag = std::ranges::all_of(
      typed.levels, [](const std::string& level) { return flag_state(level).has_value(); });
  columns_.push_back({column.name, std::move(typed), is_flag});
}

bool RegimeColumns::is_missing(std::size_t row) const {
  return std::ranges::any_of(columns_, [&](const Factor& factor) {
    return factor.column.codes[row] == factor.column.levels.size();
  });
}

std::string RegimeColumns::name_of(const Combination& levels) const {
  if (columns_.size() == 1) return columns_[0].column.levels[levels[0]];
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const auto& [name, column, is_flag] = columns_[i];
    const std::string& level = column.levels[levels[i]];
    if (!is_flag) parts.push_back(name + "=" + level);
    if (is_flag && flag_state(level) == true) parts.push_back(name);
  }
  return parts.empty() ? "none" : join(parts, "+");
}

// The first of these that any regime has: the word as a flag that is on, as its name, or as a level
// of one of its columns, alone or as COLUMN=LEVEL.
std::vector<std::size_t> RegimeColumns::regimes_called(std::string_view word,
                                                       const std::vector<Combination>& all) const {
  std::array<std::vector<std::size_t>, 3> found;
  for (std::size_t regime = 0; regime < all.size(); ++regime) {
    if (name_of(all[regime]) == word) found[1].push_back(regime);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto& [name, column, is_flag] = columns_[i];
      const std::string& level = column.levels[all[regime][i]];
      if (is_flag && word == name && flag_state(level) == true) found[0].push_back(regime);
      const bool alone = (!is_flag || columns_.size() == 1) && spells_level(word, level);
      if (alone ||
          (word.starts_with(name + "=") && spells_level(word.substr(name.size() + 1), level)))
        found[2].push_back(regime);
    }
  }
  return found[!found[0].empty() ? 0 : (!found[1].empty() ? 1 : 2)];
}

void RegimeColumns::add_target(const std::string& word, const std::vector<Combination>& all,
                               const Names& variables, std::vector<Regime>& regimes) const {
  const std::string_view text = word;
  if (text.find('=') == std::string_view::npos) fail("--target takes LEVEL=NODE, not '{}'", word);
  // A level or a node may have the sign in its own name.
  for (std::size_t sign = text.size(); sign-- > 0;) {
    if (text[sign] != '=') continue;
    const std::vector<std::size_t> called = regimes_called(trim(text.substr(0, sign)), all);
    if (called.empty()) continue;
    for (const std::string& node : target_nodes(trim(text.substr(sign + 1)), variables)) {
      for (const std::size_t regime : called) {
        std::vector<std::string>& targets = regimes[regime].targets;
        if (std::ranges::count(targets, node) == 0) targets.push_back(node);
      }
    }
    return;
  }
  std::vector<std::string> names;
  names.reserve(regimes.size());
  for (const Regime& regime : regimes) names.push_back(regime.name);
  fail("--target: the regime '{}' has no rows; the regimes are {}",
       trim(text.substr(0, text.rfind('='))), listing(names));
}

void RegimeColumns::fill(std::span<const std::size_t> rows, std::span<const std::string> targets,
                         const Names& variables, RowFacts& facts) const {
  Combination levels(columns_.size());
  const auto levels_of = [&](std::size_t row) -> const Combination& {
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = columns_[i].column.codes[row];
    return levels;
  };
  std::map<Combination, Level> positions;
  for (const std::size_t row : rows) {
    positions.try_emplace(levels_of(row));
    if (positions.size() > kMostRegimes) refuse_regimes(columns_.back().name);
  }
  std::vector<Combination> all;
  for (auto& [combination, position] : positions) {
    position = static_cast<Level>(all.size());
    all.push_back(combination);
    facts.regimes.push_back({name_of(combination)});
  }
  facts.regime.reserve(rows.size());
  for (const std::size_t row : rows) facts.regime.push_back(positions[levels_of(row)]);
  for (const std::string& word : targets) add_target(word, all, variables, facts.regimes);
  for (Regime& regime : facts.regimes) std::ranges::sort(regime.targets);
  facts.has_targets = !targets.empty();
}

}  // namespace sepset
