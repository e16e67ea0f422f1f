#include "sepset/data/summary.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "sepset/base/name_list.hpp"

namespace sepset {
namespace {

// The columns are of one kind, for one reason.
std::string describe_group(const std::vector<const ColumnSummary*>& columns) {
  std::vector<std::string> names;
  const ColumnSummary& first = *columns.front();
  std::size_t fewest = first.levels;
  std::size_t most = first.levels;
  for (const ColumnSummary* column : columns) {
    names.push_back(column->name);
    fewest = std::min(fewest, column->levels);
    most = std::max(most, column->levels);
  }
  std::string kind = "numbers";
  if (first.reason != TypeReason::numbers) kind += fmt::format(" ({})", kTypeReasons(first.reason));
  if (first.categorical) {
    // Few whole values are always numbered, which needs no saying.
    const bool numbered = first.kind == ColumnKind::numbered && first.reason == TypeReason::text;
    const std::string_view plain = numbered ? "numbered " : "";
    kind = fmt::format("{}categories ({}; {}{})",
                       first.kind == ColumnKind::ordered ? "ordered " : plain,
                       kTypeReasons(first.reason),
                       fewest == most ? "" : fmt::format("{} to ", fewest), counted(most, "level"));
  }
  return fmt::format("  {}: {}\n", kind, name_list(names));
}

}  // namespace

std::string describe_transform(const DataSummary& summary) {
  std::vector<std::string> names;
  Transform transform = Transform::none;
  for (const ColumnSummary& column : summary.columns) {
    if (column.transform == Transform::none) continue;
    names.push_back(column.name);
    transform = column.transform;
  }
  if (names.empty()) return "";
  return fmt::format(
      "replaced by {}: {}\n",
      transform == Transform::log ? "their logarithms" : "normal scores of their ranks",
      name_list(names));
}

std::string describe(const DataSummary& summary) {
  if (summary.covariance) {
    return fmt::format("Read the covariance matrix of {}, from {}.\n",
                       counted(summary.columns.size(), "variable"), counted(summary.rows, "row"));
  }
  std::string text = fmt::format("Read {} of {}", counted(summary.rows, "row"),
                                 counted(summary.columns.size(), "column"));
  if (summary.missing > 0) text += ", with " + counted(summary.missing, "missing value");
  if (!summary.notes.empty()) text += " (" + join(summary.notes, "; ") + ")";
  text += ".\n";
  std::map<std::tuple<bool, TypeReason, ColumnKind>, std::vector<const ColumnSummary*>> groups;
  for (const ColumnSummary& column : summary.columns) {
    groups[{column.categorical, column.reason, column.kind}].push_back(&column);
  }
  for (const auto& group : groups) text += describe_group(group.second);
  if (const std::string line = describe_transform(summary); !line.empty()) text += "  " + line;
  text += describe(summary.roles);
  std::map<Omission, std::vector<std::string>> left_out;
  for (const auto& [name, reason] : summary.left_out) left_out[reason].push_back(name);
  for (const auto& [reason, names] : left_out) {
    text += fmt::format("  left out ({}): {}\n", kOmissions(reason), name_list(names));
  }
  if (summary.filtered_rows > 0) {
    text += fmt::format("  left out by --where: {}\n", counted(summary.filtered_rows, "row"));
  }
  if (summary.repeated_rows > 0) {
    text += fmt::format("  left out as copies: {}\n", counted(summary.repeated_rows, "row"));
  }
  return text;
}

}  // namespace sepset
