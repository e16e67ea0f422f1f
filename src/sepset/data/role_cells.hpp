// The cells of a column that has a role, such as the group or the weight. Such a column is no
// variable, so it gets no type, and the limit on categories does not hold for it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sepset/data/table_facts.hpp"

namespace sepset {

/// The code of a row without a value.
inline constexpr std::uint32_t kNoRoleCode = UINT32_MAX;

struct RoleWords {
  std::vector<std::string_view> words;  ///< Those that occur. They point into the column.
  std::vector<std::uint32_t> codes;     ///< By row, a position in `words`.

  /// By row, from a value for each word. NaN where missing.
  std::vector<double> spread(const std::vector<double>& by_word) const;
  std::size_t first_row(std::size_t word) const;
};

/// Whether the column's cells are text, which may spell numbers. Otherwise it has `values`.
bool has_text(const TableColumn& column);

/// For a column with text. The words are in the order of their first rows.
RoleWords role_words(const TableColumn& column, const TableFacts& table);

/// NaN where missing. Throws at a word or an infinity, naming its row.
std::vector<double> role_numbers(const TableColumn& column, const TableFacts& table);

/// By row, the rank of its cell among the distinct ones: numbers by value, and then words by their
/// bytes. Identifiers such as 1.1 and 1.10 differ.
std::vector<std::uint32_t> role_ranks(const TableColumn& column, const TableFacts& table);

}  // namespace sepset
