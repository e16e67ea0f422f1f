#include "sepset/stats/common/contingency_table.hpp"

#include <utility>

namespace sepset {
namespace {

using SortedRow = ContingencyTable::SortedRow;

// Counts the levels of y among the rows with the same key, which rises without gaps, and appends
// make(row, y, count) for each count that is not zero. A stretch of keys at a time is counted in a
// dense array. Each row then takes what its place holds, which leaves the array empty again.
template <std::uint32_t SortedRow::*Key, class Item, class Make>
Item* count_by(std::span<const SortedRow> rows, const Level* ys, std::size_t levels, Item* out,
               const Make& make) {
  constexpr std::size_t kDenseCounts = 4096;  // these fit the first cache
  thread_local std::vector<std::uint32_t> space;
  const std::size_t width = levels + 1;
  const std::size_t most_keys = std::max<std::size_t>(kDenseCounts / width, 1);
  space.resize(std::max(space.size(), most_keys * width));
  std::uint32_t* const dense = space.data();
  while (!rows.empty()) {
    const std::uint32_t first = rows.front().*Key;
    const auto is_near = [&](const SortedRow& row) { return row.*Key - first < most_keys; };
    const std::span stretch(rows.begin(), std::ranges::partition_point(rows, is_near));
    rows = rows.subspan(stretch.size());
    for (const SortedRow& row : stretch)
      dense[(row.*Key - first) * width + ys[row.row]] += row.units;
    for (const SortedRow& row : stretch) {
      const Level y = ys[row.row];
      const std::uint32_t count = std::exchange(dense[(row.*Key - first) * width + y], 0);
      *out = make(row, y, count);
      out += (count != 0) & (y != levels);
    }
  }
  return out;
}

}  // namespace

void ContingencyTable::reset(std::size_t most_cells) {
  if (cells_.size() <= most_cells) {  // an empty cell is written too, and then overwritten
    cells_.resize(most_cells + 1);
    parts_.resize(most_cells + 1);
  }
  cell_count_ = part_count_ = strata_ = 0;
}

void ContingencyTable::count(std::span<const SortedRow> rows, const Level* ys, std::size_t levels) {
  reset(rows.size());
  if (rows.empty()) return;
  strata_ = rows.back().stratum + 1;
  const auto cell = [](const SortedRow& row, Level y, std::uint32_t count) {
    return Cell{row.x, y, count, row.stratum};
  };
  const auto part = [](const SortedRow& row, Level, std::uint32_t count) {
    return Part{count, row.stratum};
  };
  cell_count_ = count_by<&SortedRow::group>(rows, ys, levels, cells_.data(), cell) - cells_.data();
  part_count_ =
      count_by<&SortedRow::stratum>(rows, ys, levels, parts_.data(), part) - parts_.data();
}

}  // namespace sepset
