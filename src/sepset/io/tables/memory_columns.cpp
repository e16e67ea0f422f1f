#include "sepset/io/tables/memory_columns.hpp"

#include <cmath>

#include "sepset/base/words.hpp"
#include "sepset/data/markers.hpp"

namespace sepset {

void take_many_labels(std::span<const std::string_view> cells, const MissingMarkers& missing,
                      TableColumn& column) {
  std::size_t words = 0;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const std::string_view cell = trim(cells[row]);
    const bool marker = missing.matches(cell);
    if (marker) note_marker(cell, column.markers_met);
    const std::optional<double> value = marker ? NAN : parse_number(cell);
    column.values.push_back(value.value_or(NAN));
    if (!value && words++ == 0) column.overflow = StrayWord{std::string(cell), row};
  }
  column.mostly_words = 2 * words > cells.size();
  const auto is_inexact = [](double value) { return std::abs(value) >= kLeastInexactWhole; };
  if (column.overflow || std::ranges::any_of(column.values, is_inexact)) {
    column.cells.reserve(cells.size());
    for (const std::string_view cell : cells) column.cells.emplace_back(trim(cell));
  }
  if (column.overflow) column.values.clear();
}

}  // namespace sepset
