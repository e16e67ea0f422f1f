// What was read, and how each column was understood.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sepset/base/words.hpp"
#include "sepset/data/dataset.hpp"
#include "sepset/data/role_summary.hpp"

namespace sepset {

/// Why a column has its type.
enum class TypeReason : std::uint8_t { text, few_integers, numbers, declared, requested, days };
inline constexpr Vocabulary<TypeReason, 6> kTypeReasons = {
    "reason", {"text", "few whole values", "numbers", "declared", "as asked", "days"}};

enum class Transform : std::uint8_t { none, log, ranks };
inline constexpr Vocabulary<Transform, 3> kTransforms = {"transform", {"none", "log", "ranks"}};

/// Why a column is no variable.
enum class Omission : std::uint8_t { not_chosen, dates, identifiers };
inline constexpr Vocabulary<Omission, 3> kOmissions = {
    "reason", {"not chosen", "dates or times", "identifiers"}};

struct LeftOut {
  std::string name;
  Omission reason;
};

struct ColumnSummary {
  std::string name;
  bool categorical = false;
  TypeReason reason = TypeReason::numbers;
  std::size_t levels = 0;
  std::size_t missing = 0;
  Transform transform = Transform::none;
  ColumnKind kind = ColumnKind::number;
};

struct DataSummary {
  bool covariance = false;  ///< Only a covariance matrix was given.
  std::size_t rows = 0;
  std::size_t filtered_rows = 0;       ///< Those that `where` removed.
  std::size_t repeated_rows = 0;       ///< Copies of other rows, which are left out.
  std::size_t missing = 0;             ///< Cells.
  std::vector<ColumnSummary> columns;  ///< In the user's order.
  std::vector<std::string> notes;      ///< The reader's decisions.
  std::vector<LeftOut> left_out;
  std::vector<std::string> warnings;
  RoleSummary roles;
};

struct LoadedData {
  Dataset dataset;
  DataSummary summary;
};

/// The line that says which columns were transformed, with its line end; or nothing.
std::string describe_transform(const DataSummary& summary);

/// A few short lines, each with its line end.
std::string describe(const DataSummary& summary);

}  // namespace sepset
