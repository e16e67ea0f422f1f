// What was read, and how each column was understood.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sepset/data/dataset.hpp"
#include "sepset/run/words.hpp"

namespace sepset {

/// Why a column has its type.
enum class TypeReason : std::uint8_t { text, few_integers, numbers, declared, requested };
inline constexpr Vocabulary<TypeReason, 5> kTypeReasons = {
    "reason", {"text", "few whole values", "numbers", "declared", "as asked"}};

struct ColumnSummary {
  std::string name;
  bool categorical = false;
  TypeReason reason = TypeReason::numbers;
  std::size_t levels = 0;
  std::size_t missing = 0;
};

struct DataSummary {
  bool covariance = false;  ///< Only a covariance matrix was given.
  std::size_t rows = 0;
  std::size_t missing = 0;             ///< Cells.
  std::vector<ColumnSummary> columns;  ///< In the user's order.
  std::vector<std::string> notes;      ///< The reader's decisions.
};

struct LoadedData {
  Dataset dataset;
  DataSummary summary;
};

/// A few short lines, each with its line end.
std::string describe(const DataSummary& summary);

}  // namespace sepset
