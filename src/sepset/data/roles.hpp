// Columns that describe the rows and are no variables: their group, time, weight, count and regime.
// They are applied before the other columns get their types, so that a table of counts is typed as
// its expansion would be. The cost is that of sorting the rows.
#pragma once

#include <span>
#include <vector>

#include "sepset/data/column_type.hpp"

namespace sepset {

/// The limits on the table that `--frequency` stands for.
inline constexpr std::size_t kMostCountedRows = 50'000'000;
inline constexpr std::size_t kMostCountedCells = 500'000'000;

/// The variables among the `chosen` columns. Throws at roles that contradict each other or the
/// selection.
NodeSet without_roles(NodeSet chosen, const Names& names, const RoleOptions& roles,
                      const Selection& selection);

/// Takes the columns with a role out of the table. Leaves out the rows that lack a role's value or
/// weigh nothing, sorts the rest by group and time, and repeats those that are counted. Returns
/// their facts, without `source` unless that differs from the row's position. `names` and
/// `requests` are of all columns, also those that were not chosen.
RowFacts apply_roles(Table& table, const TableFacts& facts, const RoleOptions& roles,
                     const Names& names, std::span<const ColumnRequest> requests,
                     RoleSummary& summary);

/// Once the variables and rows are final: drops the targets that are not among the variables, and
/// counts the groups, weights and regimes.
void settle_roles(Dataset& data, RoleSummary& summary);

}  // namespace sepset
