// Contingency tables of categorical variables, for tests and scores.
//
// One call crosses x and a conditioning set with many variables y, and shares the work on the
// former. Each table is counted in the cheapest of three ways: by population counts of per-level
// bitmaps if it is small; in one pass over the rows if it has about as many cells as there are
// rows; and otherwise by sorting the rows, so that memory follows the rows and not the product of
// the levels. Rows with a missing value in the table's variables are left out.
//
// A weighted row counts as a whole number of small units. A few groups that differ are strata of
// every table. What other dependence there is among the rows, tests and scores must discount.
#pragma once

#include <functional>
#include <optional>

#include "sepset/data/dataset.hpp"
#include "sepset/kernels/kernels.hpp"
#include "sepset/run/context.hpp"
#include "sepset/stats/common/design_effects.hpp"

namespace sepset {

/// The non-empty cells of x by y, in each non-empty stratum of the conditioning set.
class ContingencyTable {
 public:
  struct Cell {
    Level x;
    Level y;
    std::uint32_t count;
  };

  /// Calls visit(cells) for each stratum. Cells with the same x are next to each other.
  template <class Visit>
  void for_each_stratum(Visit&& visit) const {
    std::size_t start = 0;
    for (const std::size_t end : std::span(ends_).first(strata_)) {
      visit(std::span<const Cell>(cells_.data() + start, end - start));
      start = end;
    }
  }

  struct SortedRow {
    std::uint32_t row;
    std::uint32_t units;
    Level x;
    bool starts_x;
    bool starts_stratum;
  };

  /// Fills the table from rows that are sorted by stratum and x. A y of `levels` is missing.
  void count(std::span<const SortedRow> rows, const Level* ys, std::size_t levels);

  void reset(std::size_t most_cells) {
    if (cells_.size() <= most_cells) {
      cells_.resize(most_cells + 1);
      ends_.resize(most_cells + 1);
    }
    size_ = strata_ = 0;
  }

  /// Ignores an empty cell, without a branch.
  void add(std::size_t x, std::size_t y, std::uint32_t count) {
    cells_[size_] = {static_cast<Level>(x), static_cast<Level>(y), count};
    size_ += count != 0 ? 1 : 0;
  }

  void end_stratum() {
    if (size_ > (strata_ == 0 ? 0 : ends_[strata_ - 1])) ends_[strata_++] = size_;
  }

 private:
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> ends_;
  std::size_t size_ = 0;
  std::size_t strata_ = 0;
  std::vector<std::int32_t> latest_;  // the last cell of each y
};

enum class Counting : std::uint8_t { cheapest, bitmaps, rows, sorting };

/// Safe to use from many threads. The data must outlive it.
class Tabulator {
 public:
  using Visit = std::function<void(std::size_t, const ContingencyTable&)>;

  /// Any other method than the cheapest is for tests and benchmarks, on tables that suit it.
  Tabulator(const Dataset& data, const Context& context, Counting method = Counting::cheapest);

  /// Calls visit(i, the table of x by ys[i] given `given`) for each i, in no fixed order.
  void cross(Node x, Nodes given, Nodes ys, const Visit& visit) const;

  std::size_t rows() const { return data_.rows; }
  std::size_t variables() const { return data_.size(); }
  std::size_t levels(Node v) const { return columns_[v]->levels.size(); }

  /// For an incomplete variable: a further one with a single level, missing in the same rows.
  /// Conditioning on it keeps a table to the rows that have v.
  Node presence_of(Node v) const { return data_.size() + v; }

  bool is_weighted() const { return !units_.empty(); }
  /// The units of each level of v, in the rows that have it.
  std::vector<std::size_t> margin(Node v) const;
  /// What one unit is worth, in rows of equal weight.
  double unit_worth() const { return unit_worth_; }
  const DesignEffects& effects() const { return effects_; }
  /// A further variable that holds the groups, if they are strata of every table.
  std::optional<Node> groups() const {
    return groups_.codes.empty() ? std::nullopt : std::optional<Node>(2 * data_.size());
  }

 private:
  struct Batch;

  void allow_for_rows(const Context& context);

  const kernels::Word* bitmap(Node v, std::size_t level) const {
    return bitmaps_[v] + level * words_;
  }
  std::size_t radix(Node v) const { return levels(v) + (columns_[v]->missing == 0 ? 0 : 1); }
  void by_bitmaps(const Batch& batch) const;
  void by_rows(const Batch& batch) const;
  void by_sorting(const Batch& batch) const;
  /// The rows that have all the variables, by the first of them, then the second, and so on.
  void sort_rows(Nodes variables, std::vector<std::uint32_t>& order) const;

  const Dataset& data_;
  Counting method_;
  std::vector<Column> presence_;
  Column groups_;
  std::vector<const Column*> columns_;  // the data's, those of presence_, and groups_
  std::vector<std::uint32_t> units_;    // by row, if they are weighted
  double unit_worth_ = 1;
  DesignEffects effects_;
  std::size_t words_;
  std::vector<kernels::Word> storage_;
  std::vector<kernels::Word*> bitmaps_;  // null for variables with many levels
};

}  // namespace sepset
