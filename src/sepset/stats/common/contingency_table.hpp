// The counts of x by y, in each stratum of a conditioning set.
//
// Only what is not empty is kept, in flat lists. Most strata of a large table hold a few rows, so a
// loop over the strata would spend its time on mispredicted ends, and one over a list does not.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sepset/data/dataset.hpp"

namespace sepset {

class ContingencyTable {
 public:
  struct Cell {
    Level x;
    Level y;
    std::uint32_t count;
    std::uint32_t stratum;
  };

  /// The cells with one y in one stratum, taken together.
  struct Part {
    std::uint32_t count;
    std::uint32_t stratum;
  };

  /// Both come by stratum. Within one, cells with the same x are next to each other.
  std::span<const Cell> cells() const { return std::span(cells_).first(cell_count_); }
  std::span<const Part> parts() const { return std::span(parts_).first(part_count_); }
  /// Above the number of every stratum. Some numbers may be unused.
  std::size_t strata() const { return strata_; }

  /// Calls visit(cells) for each stratum that has any.
  template <class Visit>
  void for_each_stratum(Visit&& visit) const {
    const std::span<const Cell> all = cells();
    for (std::size_t start = 0, end = 0; start < all.size(); start = end) {
      while (end < all.size() && all[end].stratum == all[start].stratum) ++end;
      visit(all.subspan(start, end - start));
    }
  }

  /// Empties the table, and makes room for so many cells.
  void reset(std::size_t most_cells);

  /// Appends a stratum whose count at (x, y) is counts[x * stride + y].
  void add_stratum(const std::uint32_t* counts, std::size_t x_levels, std::size_t y_levels,
                   std::size_t stride);

  struct SortedRow {
    std::uint32_t row;
    std::uint32_t units;
    std::uint32_t stratum;
    std::uint32_t group;  ///< Numbers the pairs of a stratum and a level of x, without gaps.
    Level x;
  };

  /// Fills the table from rows that are sorted by stratum and x. A y of `levels` is missing.
  void count(std::span<const SortedRow> rows, const Level* ys, std::size_t levels);

 private:
  std::vector<Cell> cells_;
  std::vector<Part> parts_;
  std::size_t cell_count_ = 0;
  std::size_t part_count_ = 0;
  std::uint32_t strata_ = 0;
};

inline void ContingencyTable::add_stratum(const std::uint32_t* counts, std::size_t x_levels,
                                          std::size_t y_levels, std::size_t stride) {
  const std::uint32_t stratum = strata_++;
  Cell* cell = cells_.data() + cell_count_;
  for (std::size_t x = 0; x < x_levels; ++x) {
    for (std::size_t y = 0; y < y_levels; ++y) {
      const std::uint32_t count = counts[x * stride + y];
      *cell = {static_cast<Level>(x), static_cast<Level>(y), count, stratum};
      cell += count != 0 ? 1 : 0;
    }
  }
  if (cell == cells_.data() + cell_count_) return;
  cell_count_ = cell - cells_.data();
  Part* part = parts_.data() + part_count_;
  for (std::size_t y = 0; y < y_levels; ++y) {
    std::uint32_t count = 0;
    for (std::size_t x = 0; x < x_levels; ++x) count += counts[x * stride + y];
    *part = {count, stratum};
    part += count != 0 ? 1 : 0;
  }
  part_count_ = part - parts_.data();
}

}  // namespace sepset
