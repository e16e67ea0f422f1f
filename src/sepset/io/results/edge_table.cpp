#include "sepset/io/results/edge_table.hpp"

#include <nlohmann/json.hpp>

#include "sepset/base/words.hpp"
#include "sepset/io/formats/csv_cells.hpp"

namespace sepset {

std::string edge_table(const nlohmann::ordered_json& result) {
  std::vector<std::string> keys = {"from", "type", "to", "correlation"};
  std::vector<nlohmann::ordered_json> rows;
  for (nlohmann::ordered_json row : result.at("edges")) {
    row.update(row.value("strength", nlohmann::ordered_json::object()));
    for (const char* key : {"strength", "attributes"}) row.erase(key);
    for (const auto& [key, value] : row.items()) {
      if (std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
    rows.push_back(std::move(row));
  }
  std::string text = join(keys, ",") + "\n";
  for (const nlohmann::ordered_json& row : rows) {
    std::vector<std::string> cells;
    for (const std::string& key : keys) {
      const nlohmann::ordered_json value = row.value(key, nlohmann::ordered_json());
      if (value.is_number() || value.is_boolean()) {
        cells.push_back(value.dump());
      } else if (key == "type") {  // one of our own few symbols
        cells.push_back(value);
      } else {
        cells.push_back(value.is_null() ? ""
                                        : csv_cell(value.is_string() ? value.get<std::string>()
                                                                     : value.dump()));
      }
    }
    text += join(cells, ",") + "\n";
  }
  return text;
}

}  // namespace sepset
