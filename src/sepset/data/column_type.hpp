// Gives one column its type. Text is categories. So are whole numbers, if they take at most
// `kMostIntegerLevels` values and repeat: two values, or two rows to a value on average. All else
// is numbers. Dates and text identifiers are no variables. Categories that nobody declared are
// `numbered` if their labels show an order (level_order.hpp). The cost is linear in the cells.
#pragma once

#include <optional>
#include <string>

#include "sepset/data/findings.hpp"
#include "sepset/data/summary.hpp"
#include "sepset/data/table_facts.hpp"
#include "sepset/data/typing.hpp"

namespace sepset {

inline constexpr std::size_t kMostIntegerLevels = 10;

struct ColumnRequest {
  ColumnType type = ColumnType::automatic;
  bool insist = false;  ///< Even dates and identifiers get the type.
  bool named = false;   ///< The type was given to this very column, not to all.
  bool ordered = false;
  std::string order = {};  ///< Of the levels, with commas between them, if the user gave it.
};

struct TypedColumn {
  std::string name;
  Column column;
  TypeReason reason = TypeReason::numbers;
  std::optional<Omission> omitted;
  /// Each with the column as its warning names it.
  std::vector<std::pair<Finding, std::string>> doubts;
};

/// Where levels have no order, numbers come first, by value; words follow, by their bytes. A number
/// has one spelling, unless the source declared its labels.
TypedColumn type_column(TableColumn source, ColumnRequest request, const TableFacts& table);

}  // namespace sepset
