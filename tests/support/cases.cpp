#include "support/cases.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "sepset/io/text/file.hpp"
#include "sepset/platform/files.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

Case to_case(const nlohmann::json& json) {
  Case value;
  value.text = json.is_string() ? json.get<std::string>() : json.dump();
  if (json.is_number()) value.number = json.get<double>();
  if (!json.is_structured()) return value;
  for (auto item = json.begin(); item != json.end(); ++item) {
    value.items.push_back(to_case(*item));
    if (json.is_object()) value.keys.push_back(item.key());
  }
  return value;
}

}  // namespace

const Case& Case::operator[](std::string_view key) const {
  return items.at(std::find(keys.begin(), keys.end(), key) - keys.begin());
}

Graph Case::graph() const { return graph_of(text); }

std::vector<std::string> Case::strings() const {
  std::vector<std::string> strings;
  strings.reserve(items.size());
  for (const Case& item : items) strings.push_back(item.text);
  return strings;
}

std::vector<Case> read_cases(const std::string& name) {
  std::istringstream lines(read_file(SEPSET_SOURCE_DIR "/tests/cases/" + name + ".jsonl"));
  std::vector<Case> cases;
  for (std::string line; std::getline(lines, line);) {
    cases.push_back(to_case(nlohmann::json::parse(line)));
  }
  if (cases.empty()) fail("no cases in {}.jsonl", name);
  return cases;
}

std::string shared_path(const std::string& relative) {
  const std::string path = SEPSET_SOURCE_DIR "/../shared/" + relative;
  return path_exists(path) ? path : "";
}

}  // namespace sepset
