// Tells rows that depend on their neighbours from rows that were merely sorted.
//
// Neighbours are alike in both. But in a sorted table a row is just as like one a little further
// on, whereas dependence fades. So each row's squared difference from the next is set against that
// from a row some way on, as in a variogram (Matheron 1963), on a bounded scale that no outlier can
// sway. This holds also if the column that the table was sorted by is gone. Columns that still show
// a sort are found first: pairs stay within their ties, and their own trend is taken off.
//
// Cost: a few thousand pairs of rows for each column, and a pass over the columns that are sorted.
#pragma once

#include <optional>

#include "sepset/data/dataset.hpp"
#include "sepset/data/findings.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

/// Sets `is_serial` if rows depend on those before them. If the table is sorted by many values of a
/// column whose rows resemble each other, such as a subject's number, those become its groups.
/// A column of very many labels is tried so even if it is not sorted, and the rows may then move.
/// That column is then returned if it is of labels, which say nothing more.
std::optional<Node> find_dependent_rows(Dataset& data, Findings& findings, const Context& context);

/// The data without their groups, if those are the values of one of these columns. Comparing within
/// such groups would adjust for that column, which in a model that has it as a node is for the
/// graph to decide.
std::optional<Dataset> without_groups_of_a_node(const Dataset& data, const Names& nodes,
                                                const Context& context);

}  // namespace sepset
