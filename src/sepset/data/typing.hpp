// From a table to a dataset: chooses rows and columns (selection.hpp), applies those that
// describe the rows (roles.hpp), gives each column its type
// (column_type.hpp), leaves out copied rows (repeated_rows.hpp), warns of what may mislead
// (screening.hpp), and applies any transform (transform.hpp). The cost is linear in the cells,
// except for sorting what is transformed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sepset/data/selection.hpp"
#include "sepset/data/summary.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

enum class ColumnType : std::uint8_t { automatic, categorical, numeric };

inline constexpr std::size_t kMostLags = 1000;

/// The columns that describe the rows. They are no variables.
struct RoleOptions {
  std::optional<std::string> time;
  std::optional<std::string> group;
  std::optional<std::string> weights;
  std::optional<std::string> frequency;
  std::vector<std::string> regime;   ///< The regimes are the combinations of their levels.
  std::vector<std::string> targets;  ///< `LEVEL=NODE`, or `LEVEL=NODE,NODE`.
  std::size_t lags = 0;

  bool has(const std::string& column) const;
  bool any() const;
};

struct TypingOptions {
  ColumnType all = ColumnType::automatic;  ///< For the columns that are not named below.
  std::vector<std::string> categorical;
  std::vector<std::string> numeric;
  /// Ordered categories: `COLUMN`, or `COLUMN=low,mid,high` to give the order of its levels.
  std::vector<std::string> ordinal;
  MissingMarkers missing;
  Selection selection;
  bool merge_case = false;             ///< Levels that differ only in letter case become one.
  std::optional<Transform> transform;  ///< Without one, the model chooses each scale.
  bool independent_rows = false;       ///< Every row counts, even where whole rows are copies.
  RoleOptions roles;
};

/// Warnings go to the context, and are kept in the summary. Throws at a word or an infinity among
/// the numbers of a chosen column, naming its row and column.
LoadedData make_dataset(Table table, const TypingOptions& options = {},
                        const Context& context = {});

}  // namespace sepset
