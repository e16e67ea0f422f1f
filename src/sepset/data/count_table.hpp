// Recognises a table of counts, as R's `as.data.frame(table(...))`, dplyr's `count` and pandas'
// `value_counts` make it: one column is called `Freq`, `n` or `count`, and the others are
// categories, of which no combination occurs twice.
//
// Rows of many columns are distinct by chance. So the table must have every combination, or else
// independent rows with its margins would be expected to give five equal pairs. The cost is that of
// sorting each column, and next to nothing without a column of such a name.
#pragma once

#include <optional>
#include <string>

#include "sepset/data/typing.hpp"

namespace sepset {

bool is_name_of_counts(const std::string& column);

/// The column of counts, unless the options give it a type or a role, exclude it, or say that the
/// rows are something else. Throws, naming `--frequency`, where the table is probably one of counts
/// but a column stands in the way, or where a question needs the counts as a variable.
std::optional<std::string> find_counts(const Table& table, const TypingOptions& options);

}  // namespace sepset
