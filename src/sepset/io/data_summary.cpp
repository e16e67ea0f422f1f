#include "sepset/io/data_summary.hpp"

#include <nlohmann/json.hpp>

namespace sepset {
namespace {

constexpr Vocabulary<ColumnKind, 4> kKindNames = {"kind",
                                                  {"number", "label", "numbered", "ordered"}};

}  // namespace

nlohmann::ordered_json summary_json(const DataSummary& summary) {
  auto columns = nlohmann::ordered_json::array();
  for (const ColumnSummary& column : summary.columns) {
    columns.push_back({{"name", column.name},
                       {"type", column.categorical ? "categorical" : "numeric"},
                       {"kind", kKindNames(column.kind)},
                       {"reason", kTypeReasons(column.reason)},
                       {"levels", column.levels},
                       {"missing", column.missing},
                       {"transform", kTransforms(column.transform)}});
  }
  auto left_out = nlohmann::ordered_json::array();
  for (const auto& [name, reason] : summary.left_out) {
    left_out.push_back({{"name", name}, {"reason", kOmissions(reason)}});
  }
  return {{"covariance", summary.covariance},
          {"rows", summary.rows},
          {"filtered_rows", summary.filtered_rows},
          {"repeated_rows", summary.repeated_rows},
          {"missing", summary.missing},
          {"columns", columns},
          {"left_out", left_out},
          {"notes", summary.notes},
          {"warnings", summary.warnings}};
}

}  // namespace sepset
