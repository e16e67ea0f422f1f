#include "sepset/data/summary.hpp"

#include <algorithm>
#include <map>

namespace sepset {
namespace {

constexpr std::size_t kNamesShown = 6;

// The columns have one type, for one reason.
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
  std::string kind = first.reason == TypeReason::requested ? "numbers (as asked)" : "numbers";
  if (first.categorical) {
    kind = fmt::format("categories ({}; {}{})", kTypeReasons(first.reason),
                       fewest == most ? "" : fmt::format("{} to ", fewest), counted(most, "level"));
  }
  return fmt::format("  {}: {}\n", kind, listing(names, kNamesShown));
}

}  // namespace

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
  std::map<std::pair<bool, TypeReason>, std::vector<const ColumnSummary*>> groups;
  for (const ColumnSummary& column : summary.columns) {
    groups[{column.categorical, column.reason}].push_back(&column);
  }
  for (const auto& group : groups) text += describe_group(group.second);
  return text;
}

}  // namespace sepset
