// Gives each column of a table its type. Text is categories. So are whole numbers, if they take at
// most `kMostIntegerLevels` values and repeat: two values, or two rows to a value on average. All
// else is numbers. The cost is linear in the cells.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sepset/data/cells.hpp"
#include "sepset/data/summary.hpp"
#include "sepset/data/table.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

inline constexpr std::size_t kMostIntegerLevels = 10;

enum class ColumnType : std::uint8_t { automatic, categorical, numeric };

struct TypingOptions {
  ColumnType all = ColumnType::automatic;  ///< For the columns that are not named below.
  std::vector<std::string> categorical;
  std::vector<std::string> numeric;
  MissingMarkers missing;
};

/// Levels that are numbers come first, by value and in one spelling; words follow, by their bytes.
/// Throws at a word or an infinity among numbers, naming its row and column.
LoadedData make_dataset(Table table, const TypingOptions& options = {},
                        const Context& context = {});

}  // namespace sepset
