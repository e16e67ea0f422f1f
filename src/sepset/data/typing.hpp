// From a table to a dataset: chooses rows and columns (selection.hpp), gives each column its type
// (column_type.hpp), warns of what may mislead (screening.hpp), and transforms skewed numbers
// (transform.hpp). The cost is linear in the cells, except for sorting what is transformed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sepset/data/column_type.hpp"
#include "sepset/data/selection.hpp"
#include "sepset/data/summary.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

struct TypingOptions {
  ColumnType all = ColumnType::automatic;  ///< For the columns that are not named below.
  std::vector<std::string> categorical;
  std::vector<std::string> numeric;
  MissingMarkers missing;
  Selection selection;
  bool merge_case = false;             ///< Levels that differ only in letter case become one.
  std::optional<Transform> transform;  ///< Without one, ranks where the skew is strong.
};

/// Warnings go to the context, and are kept in the summary. Throws at a word or an infinity among
/// the numbers of a chosen column, naming its row and column.
LoadedData make_dataset(Table table, const TypingOptions& options = {},
                        const Context& context = {});

}  // namespace sepset
