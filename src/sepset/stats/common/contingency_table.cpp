#include "sepset/stats/common/contingency_table.hpp"

#include <utility>

namespace sepset {
namespace {

// What an item adds, and where.
struct Share {
  std::uint32_t key;
  Level y;
  std::uint32_t count;
};

// Sums the shares of the items with the same key and y, and appends make(item, y, sum) for the
// first of them. Keys must not fall. A stretch of keys at a time is summed in a dense array. Each
// item then takes what its place holds, which leaves the array empty again.
template <class Item, class Out, class ShareOf, class Make>
Out* sum_by_key(std::span<const Item> items, std::size_t levels, const ShareOf& share_of, Out* out,
                const Make& make) {
  constexpr std::size_t kDenseSums = 4096;  // these fit the first cache
  thread_local std::vector<std::uint32_t> space;
  const std::size_t width = levels + 1;
  const std::size_t most_keys = std::max<std::size_t>(kDenseSums / width, 1);
  space.resize(std::max(space.size(), most_keys * width));
  std::uint32_t* const dense = space.data();
  while (!items.empty()) {
    const std::uint32_t first = share_of(items.front()).key;
    const auto is_near = [&](const Item& item) { return share_of(item).key - first < most_keys; };
    const std::span stretch(items.begin(), std::ranges::partition_point(items, is_near));
    items = items.subspan(stretch.size());
    for (const Item& item : stretch) {
      const auto [key, y, count] = share_of(item);
      dense[(key - first) * width + y] += count;
    }
    for (const Item& item : stretch) {
      const auto [key, y, count] = share_of(item);
      const std::uint32_t sum = std::exchange(dense[(key - first) * width + y], 0);
      *out = make(item, y, sum);
      out += (sum != 0) & (y != levels);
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
  const Cell* const last_cell = sum_by_key(
      rows, levels,
      [ys](const SortedRow& row) {
        return Share{row.group, ys[row.row], row.units};
      },
      cells_.data(),
      [](const SortedRow& row, Level y, std::uint32_t sum) {
        return Cell{row.x, y, sum, row.stratum};
      });
  cell_count_ = last_cell - cells_.data();
  const Part* const last_part = sum_by_key(
      cells(), levels,
      [](const Cell& cell) {
        return Share{cell.stratum, cell.y, cell.count};
      },
      parts_.data(),
      [](const Cell& cell, Level, std::uint32_t sum) {
        return Part{sum, cell.stratum};
      });
  part_count_ = last_part - parts_.data();
}

}  // namespace sepset
