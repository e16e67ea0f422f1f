#include "sepset/data/screening.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "sepset/base/name_list.hpp"
#include "sepset/base/words.hpp"
#include "sepset/data/collinearity.hpp"
#include "sepset/data/duplicates.hpp"
#include "sepset/data/letter_case.hpp"
#include "sepset/data/markers.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/data/values_apart.hpp"

namespace sepset {
namespace {

constexpr std::size_t kLeastLevelRows = 5;
constexpr std::size_t kLeastRunningNumbers = 20;

void screen_levels(const std::string& name, const Column& column,
                   const std::vector<std::size_t>& counts, Findings& findings) {
  const std::size_t present = column.codes.size() - column.missing;
  std::vector<std::string> rare;
  std::vector<std::string> markers;
  for (std::size_t level = 0; level < column.levels.size(); ++level) {
    const std::string& text = column.levels[level];
    if (counts[level] < kLeastLevelRows && 10 * counts[level] <= present) rare.push_back(text);
    if (is_likely_marker(text)) markers.push_back(text);
  }
  std::vector<std::string> variants;
  for (const std::vector<Level>& group : case_variants(column)) {
    variants.push_back(column.levels[group[0]]);
    for (const Level level : std::span(group).subspan(1)) {
      variants.back() += "/" + column.levels[level];
    }
  }
  const auto report = [&](Finding kind, const std::vector<std::string>& levels) {
    if (!levels.empty()) findings.add(kind, with_detail(name, listing(levels, 3)));
  };
  // Levels in an order lend each other strength.
  if (column.kind == ColumnKind::label || column.levels.size() < 3)
    report(Finding::rare_levels, rare);
  report(Finding::missing_word, markers);
  report(Finding::letter_case, variants);
}

// Distinct whole numbers that fill half of their range, or that are called an ID.
bool is_running_number(const std::string& name, const Column& column) {
  if (column.missing > 0 || column.values.size() < kLeastRunningNumbers ||
      !std::ranges::all_of(column.values, [](double x) { return x == std::trunc(x); })) {
    return false;
  }
  const std::string lower = lowercase(name);
  const bool called_id =
      lower == "id" || lower.ends_with("_id") || lower.ends_with(" id") || name.ends_with("ID");
  const auto [low, high] = std::ranges::minmax(column.values);
  const auto rows = static_cast<double>(column.values.size());
  if (high - low + 1 < rows || (!called_id && high - low >= 2 * rows)) return false;
  std::vector<double> sorted = column.values;
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

void screen_values(const Dataset& data, const std::vector<Node>& nodes,
                   const std::vector<Moments>& moments, Findings& findings,
                   const Context& context) {
  std::vector<std::vector<RepeatedValue>> apart(nodes.size());
  context.parallel_for(nodes.size(), [&](std::size_t i, int) {
    apart[i] = values_apart(data.columns[nodes[i]], moments[nodes[i]]);
  });
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const auto& [value, rows] : apart[i]) {
      findings.add(Finding::values_apart,
                   fmt::format("{}={} ({})", data.names[nodes[i]], value, counted(rows, "row")));
    }
  }
}

void screen_redundancy(const Dataset& data, std::vector<Node> nodes,
                       const std::vector<Moments>& moments, Findings& findings,
                       const Context& context) {
  std::set<Node> copies;
  for (const std::vector<Node>& group : duplicate_columns(data, nodes, moments, context)) {
    findings.add(Finding::duplicate, join(data.names.of(group), " = "));
    copies.insert(group.begin() + 1, group.end());
  }
  std::erase_if(nodes, [&](Node v) { return copies.contains(v); });
  for (const auto& [node, terms] : collinear_columns(data, nodes, moments, context)) {
    // Where many rows repeat each other, dozens of columns each depend on dozens of others.
    constexpr std::size_t kLongestList = 200;
    std::string list = name_list(data.names.of(terms));
    if (list.size() > kLongestList) list = counted(terms.size(), "column");
    findings.add(Finding::collinear, with_detail(data.names[node], "of " + list));
  }
}

}  // namespace

void screen(const Dataset& data, const std::vector<Moments>& moments, Findings& findings,
            const Context& context) {
  std::vector<Node> varying;
  std::vector<Node> measured;
  for (const Node v : data.file_order) {
    const Column& column = data.columns[v];
    const std::string& name = data.names[v];
    if (is_constant(data, v)) {
      findings.add(column.missing == data.rows ? Finding::empty : Finding::constant, name);
      continue;
    }
    varying.push_back(v);
    if (column.is_categorical()) screen_levels(name, column, moments[v].counts, findings);
    if (is_running_number(name, column)) {
      findings.add(Finding::number_identifier, name);
    } else {
      measured.push_back(v);
    }
  }
  screen_values(data, measured, moments, findings, context);
  screen_redundancy(data, varying, moments, findings, context);
}

}  // namespace sepset
