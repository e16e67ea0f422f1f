// Fills a `TableColumn` from numbers or text in memory. Arrow, NumPy and R share this.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/data/table.hpp"
#include "sepset/platform/huge_pages.hpp"

namespace sepset {

/// A stretch of a column in someone else's memory.
template <class T>
struct StridedCells {
  const T* first;
  std::int64_t stride;
  std::size_t count;

  T operator[](std::size_t row) const { return first[static_cast<std::int64_t>(row) * stride]; }
};

/// Appends cell(0) to cell(count - 1), in blocks that vector instructions fill.
template <class T, class Cell>
void append_cells(std::vector<T>& items, std::size_t count, Cell&& cell) {
  std::array<T, 1024> block;
  for (std::size_t start = 0; start < count; start += block.size()) {
    const std::size_t size = std::min(block.size(), count - start);
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) block[i] = static_cast<T>(cell(start + i));
    items.insert(items.end(), block.begin(), block.begin() + size);
  }
}

/// Fills `values` from the stretches, which have `rows` cells in all.
template <class T>
void take_values(const std::vector<StridedCells<T>>& stretches, std::size_t rows,
                 TableColumn& column) {
  reserve_on_huge_pages(column.values, rows);
  for (const StridedCells<T>& cells : stretches) {
    if (cells.stride == 1) {
      column.values.insert(column.values.end(), cells.first, cells.first + cells.count);
    } else {
      append_cells(column.values, cells.count, [&](std::size_t row) { return cells[row]; });
    }
  }
}

/// The same, but small whole numbers become codes. They take a quarter of the memory, and get the
/// same type.
template <class T>
void take_numbers(const std::vector<StridedCells<T>>& stretches, std::size_t rows,
                  TableColumn& column) {
  if constexpr (std::is_integral_v<T>) {
    using Unsigned = std::make_unsigned_t<T>;
    std::uint64_t bits = 0;
    for (const StridedCells<T>& cells : stretches) {
      for (std::size_t row = 0; row < cells.count; ++row) bits |= static_cast<Unsigned>(cells[row]);
    }
    if (bits <= INT8_MAX) {
      reserve_on_huge_pages(column.codes, rows);
      for (const StridedCells<T>& cells : stretches) {
        append_cells(column.codes, cells.count,
                     [&](std::size_t row) { return static_cast<Unsigned>(cells[row]); });
      }
      for (std::uint64_t value = 0; value <= bits; ++value)
        column.labels.push_back(std::to_string(value));
      return;
    }
  }
  take_values(stretches, rows, column);
}

/// For text with too many distinct cells for codes: they are numbers, or the column overflows.
void take_many_labels(std::span<const std::string_view> cells, const MissingMarkers& missing,
                      TableColumn& column);

/// Fills the column, whose `declared` is set, from positions in `labels` that count from `first`.
/// A lower one is missing.
template <class T>
void take_codes(StridedCells<T> codes, const std::vector<std::string>& labels,
                const MissingMarkers& missing, TableColumn& column, int first = 0) {
  if (labels.size() > kMostLevels) {
    std::vector<std::string_view> cells(codes.count);
    for (std::size_t row = 0; row < codes.count; ++row) {
      if (codes[row] >= first) cells[row] = labels.at(codes[row] - first);
    }
    return take_many_labels(cells, missing, column);
  }
  for (const std::string& label : labels)
    column.labels.emplace_back(column.has_declared_levels() ? label : trim(label));
  const auto absent = static_cast<Level>(labels.size());
  reserve_on_huge_pages(column.codes, codes.count);
  append_cells(column.codes, codes.count, [&](std::size_t row) {
    return codes[row] < first ? absent : static_cast<Level>(codes[row] - first);
  });
}

}  // namespace sepset
