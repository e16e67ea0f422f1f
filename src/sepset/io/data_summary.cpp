#include "sepset/io/data_summary.hpp"

#include <nlohmann/json.hpp>

namespace sepset {
namespace {

constexpr Vocabulary<ColumnKind, 4> kKindNames = {"kind",
                                                  {"number", "label", "numbered", "ordered"}};

// Has a key for each role that a column has.
nlohmann::ordered_json roles_json(const RoleSummary& roles) {
  using Object = nlohmann::ordered_json;
  auto json = Object::object();
  if (const auto& groups = roles.groups) {
    json["group"] = {{"column", groups->column ? Object(*groups->column) : Object()},
                     {"tables", groups->tables},
                     {"groups", groups->count},
                     {"smallest", groups->smallest},
                     {"largest", groups->largest}};
  }
  if (const auto& time = roles.time) {
    json["time"] = {{"column", time->column},
                    {"step", time->step},
                    {"regular", time->is_regular},
                    {"gaps", time->gaps},
                    {"by_regime", time->by_regime}};
  }
  if (const auto& weights = roles.weights)
    json["weights"] = {{"column", weights->column}, {"effective_rows", weights->effective_rows}};
  if (const auto& counts = roles.counts)
    json["frequency"] = {{"column", counts->column}, {"counted_rows", counts->rows}};
  if (!roles.regimes.empty()) json["regime"]["columns"] = roles.regime_columns;
  for (const auto& [regime, rows] : roles.regimes) {
    json["regime"]["regimes"].push_back(
        {{"name", regime.name}, {"rows", rows}, {"targets", regime.targets}});
  }
  for (const auto& [reason, rows] : roles.left_out)
    json["left_out"].push_back({{"reason", reason}, {"rows", rows}});
  return json;
}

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
          {"roles", roles_json(summary.roles)},
          {"notes", summary.notes},
          {"warnings", summary.warnings}};
}

}  // namespace sepset
