#include "sepset/data/table_facts.hpp"

namespace sepset {
namespace {

std::string source_row_name(std::span<const TablePart> parts, std::size_t row) {
  if (parts.empty()) return fmt::format("row {}", row + 1);
  const TablePart& part = parts[part_of_row(parts, row)];
  return fmt::format("row {} of {}", row - part.first_row + 1, part.name);
}

}  // namespace

std::string TableFacts::row_name(std::size_t row) const {
  return source_row_name(parts, source_row(row));
}

std::string TableFacts::place(std::size_t row, const std::string& column) const {
  return source_place(source_row(row), column);
}

std::string TableFacts::source_place(std::size_t row, const std::string& column) const {
  return fmt::format("{}, column '{}'", source_row_name(parts, row), column);
}

}  // namespace sepset
