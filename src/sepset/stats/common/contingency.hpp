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
#include "sepset/stats/common/contingency_table.hpp"
#include "sepset/stats/common/design_effects.hpp"

namespace sepset {

enum class Counting : std::uint8_t { cheapest, bitmaps, rows, sorting };

/// Safe to use from many threads. The data must outlive it.
class Tabulator {
 public:
  using Visit = std::function<void(std::size_t, const ContingencyTable&)>;

  /// Any other method than the cheapest is for tests and benchmarks, on tables that suit it.
  Tabulator(const Dataset& data, const Context& context, Counting method = Counting::cheapest);

  /// Calls visit(i, the table of x by ys[i] given `given`) for each i, in no fixed order.
  void cross(Node x, Nodes given, Nodes ys, const Visit& visit) const;

  using Enough = std::function<bool(std::size_t, const ContingencyTable&)>;

  /// Calls visit(i, one stratum of that table) for a few large strata, until it returns true, and
  /// only as long as that is much quicker than the whole table. So there may be no call at all.
  void cross_large_strata(Node x, Nodes given, Nodes ys, const Enough& visit) const;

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
  struct Batch {
    const std::vector<Node>& digits;  // the conditioning set, then x
    Nodes ys;
    std::vector<std::size_t> chosen;  // positions in ys
    const Visit& visit;
  };

  /// This thread's.
  static ContingencyTable& own_table();

  void allow_for_rows(const Context& context);

  const kernels::Word* bitmap(Node v, std::size_t level) const {
    return bitmaps_[v] + level * words_;
  }
  std::size_t radix(Node v) const { return levels(v) + (columns_[v]->missing == 0 ? 0 : 1); }
  /// Of so many masks against y, in units of one bitmap read. Each mask is also written, once for
  /// the whole batch.
  double bitmap_cost(double masks, Node y, std::size_t batch) const {
    return masks * (static_cast<double>(radix(y)) - 1 + 3.0 / static_cast<double>(batch));
  }
  /// On the rows in a bitmap, or on all.
  void by_bitmaps(const Batch& batch, const kernels::Word* within = nullptr) const;
  void by_rows(const Batch& batch) const;
  void by_sorting(const Batch& batch) const;
  /// Takes variables from the end, at least one, while their cells stay so few. Returns the cells.
  std::size_t take_digits(Nodes& variables, std::uint64_t most_cells,
                          std::vector<kernels::Digit>& digits) const;
  /// For each stratum, whether no value of it is missing.
  std::vector<bool> observed_strata(Nodes given) const;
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
  std::vector<kernels::Word*> bitmaps_;                  // null for variables with many levels
  std::vector<std::vector<std::uint32_t>> level_sizes_;  // the bits in each of them
};

}  // namespace sepset
