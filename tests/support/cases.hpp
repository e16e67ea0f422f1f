// The questions with known answers in tests/cases, one JSON object a line.
#pragma once

#include <string>
#include <vector>

#include "sepset/graph/graph.hpp"

namespace sepset {

/// A JSON value. It keeps the JSON library, which is slow to compile, out of the tests.
struct Case {
  std::string text;  ///< A string's content; any other value as JSON.
  double number = 0;
  std::vector<Case> items;        ///< Of an array or object.
  std::vector<std::string> keys;  ///< Of an object.

  const Case& operator[](std::string_view key) const;
  bool is_true() const { return text == "true"; }
  Graph graph() const;
  std::vector<std::string> strings() const;
  NodeSet nodes(const Names& names) const { return names.at(strings()); }
};

/// The lines of tests/cases/NAME.jsonl. Throws if there are none.
std::vector<Case> read_cases(const std::string& name);

/// A path in the folder of outside networks and data beside the project, or an empty one if that
/// is absent and the test must be skipped.
std::string shared_path(const std::string& relative);

}  // namespace sepset
