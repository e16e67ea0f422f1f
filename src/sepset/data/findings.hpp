// What may be wrong with a table. Each kind of finding makes one warning, which names its columns.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sepset {

/// In the order of the warnings.
enum class Finding : std::uint8_t {
  idle_filter,
  idle_marker,
  repeated_rows,
  dates,
  text_identifier,
  number_identifier,
  stray_word,
  unit,
  amounts,
  forced_categories,
  forced_numbers,
  empty,
  constant,
  merged_spellings,
  letter_case,
  missing_word,
  values_apart,
  rare_levels,
  duplicate,
  collinear,
  found_groups,
  dependent_rows,
};

class Findings {
 public:
  void add(Finding kind, std::string item) { items_[kind].push_back(std::move(item)); }
  std::vector<std::string> warnings() const;

 private:
  std::map<Finding, std::vector<std::string>> items_;
};

/// "name (detail)", or the name alone.
std::string with_detail(const std::string& name, std::string_view detail);

}  // namespace sepset
