// The conditions of an experiment, from the columns of `--regime`, and what `--target` says of
// them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sepset/data/table_facts.hpp"

namespace sepset {

inline constexpr std::size_t kMostRegimes = 1000;

/// The regimes are the combinations of the columns' levels. A column of 0 and 1, or of false and
/// true, is a flag: among several columns, a regime is named after the flags that are on.
class RegimeColumns {
 public:
  void add(const TableColumn& column, const TableFacts& table);

  bool empty() const { return columns_.empty(); }
  bool is_missing(std::size_t row) const;

  /// Fills `regime`, `regimes` and `has_targets` for these rows, none of which is missing. Each
  /// target is `LEVEL=NODE,NODE`, where a flag's name stands for the regimes in which it is on.
  /// Throws at a level without rows, and at a node that is not among the `variables`.
  void fill(std::span<const std::size_t> rows, std::span<const std::string> targets,
            const Names& variables, RowFacts& facts) const;

 private:
  using Combination = std::vector<Level>;

  std::string name_of(const Combination& levels) const;
  std::vector<std::size_t> regimes_called(std::string_view word,
                                          const std::vector<Combination>& all) const;
  void add_target(const std::string& word, const std::vector<Combination>& all,
                  const Names& variables, std::vector<Regime>& regimes) const;

  struct Factor {
    std::string name;
    Column column;
    bool is_flag = false;
  };
  std::vector<Factor> columns_;
};

}  // namespace sepset
