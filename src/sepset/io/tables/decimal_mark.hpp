// Numbers as different countries write them: `1,234.5` and `1.234,5`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sepset/base/words.hpp"
#include "sepset/data/table.hpp"

namespace sepset {

enum class Decimal : std::uint8_t { point, comma };
inline constexpr Vocabulary<Decimal, 2> kDecimals = {"decimal mark", {"point", "comma"}};

/// The cell as `parse_number` reads it, if it is a number with this mark. Its thousands may be
/// grouped by the other mark, a space or an apostrophe.
std::optional<std::string> respell_number(std::string_view cell, Decimal mark);

/// Collects what the cells of a file show about its decimal mark.
class DecimalEvidence {
 public:
  explicit DecimalEvidence(char delimiter) : delimiter_(delimiter) {}

  /// Looks at the labels of the columns in which most labels are numbers.
  void add(std::span<const TableColumn> columns);

  /// The mark, if some number can be read in one way only.
  std::optional<Decimal> mark() const;

  /// Throws, naming `--decimal`, if the file uses both marks or leaves a number ambiguous.
  void require_clear() const;

 private:
  void add(const std::string& column, std::span<const std::string> labels);

  char delimiter_;
  // An example of each kind of number, with its column.
  std::string point_;
  std::string comma_;
  std::string ambiguous_;
};

}  // namespace sepset
