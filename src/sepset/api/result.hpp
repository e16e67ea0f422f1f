// What every operation returns: a typed struct that can also give its answer in words and as JSON.
// Both are made only when they are asked for.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace sepset::api {

using Json = nlohmann::ordered_json;

struct Result {
  Result() = default;
  Result(const Result&) = default;
  Result(Result&&) = default;
  Result& operator=(const Result&) = default;
  Result& operator=(Result&&) = default;
  virtual ~Result() = default;

  /// Whole lines, each with its line end.
  virtual std::string text() const = 0;
  virtual Json json() const = 0;
  /// Yes or no, if the question has such an answer.
  virtual std::optional<bool> verdict() const { return std::nullopt; }
  /// Lines that accompany the answer, such as how the graph was read.
  virtual std::string notes() const { return {}; }
};

/// The line that names a model's reading.
inline std::string read_as(const std::string& reading) { return "read as: " + reading + "\n"; }

}  // namespace sepset::api
