// Takes the groups' means out of columns: the within transformation of panel data (Mundlak 1978).
//
// A variable that is constant within each group, such as a subject's sex or treatment, would be
// lost by that. So it stays, and each other column keeps the part of its group means that such
// variables explain. That part rests on the groups alone, so it is shrunk until it is as uncertain
// as a slope among the rows. Otherwise its error would tie the other columns together.
//
// Cost: linear in the cells, times the columns that are constant within groups.
#pragma once

#include "sepset/stats/additive/vectors.hpp"

namespace sepset {

/// The columns that it is given are standardized, and have no holes.
class GroupMeans {
 public:
  /// `is_constant` says for each column whether it never varies within a group.
  GroupMeans(const RowFacts& facts, std::vector<bool> is_constant);

  /// Whether groups differ in some column beyond chance, and are large enough to leave most of the
  /// evidence after centring.
  bool are_worth_removing(const std::vector<Values>& columns) const;

  /// Centres the columns that vary within groups, and keeps their means.
  void remove(std::vector<Values>& columns, const Context& context);

  /// Adds what the constant columns explain of those means, to columns that have only the rows
  /// `kept`. The first `lines` columns decide how far it is shrunk. Returns for each column how
  /// much more its slopes on them vary than they would on independent rows.
  Values restore_explained(std::vector<Values>& columns, std::size_t lines, const Rows& kept,
                           const Context& context) const;

 private:
  const RowFacts& facts_;
  std::vector<bool> is_constant_;
  std::vector<Values> means_;  // by column and group
};

}  // namespace sepset
