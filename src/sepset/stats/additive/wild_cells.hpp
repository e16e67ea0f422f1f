// Cells that lie far beyond what the rest of their column leads one to expect. They are taken as
// missing, so that they neither make edges nor hide them.
//
// Each side of a column gets a tail of Tukey's h family (Hoaglin 1985) from its median, its
// quartile and its 95th percentile. So a long tail is not wild, but a slip of the decimal point is.
// A cell is wild if a table of this size would have one so far out once in twenty times. A row is
// wild as a whole if half of its numbers, and at least four, lie three deviations out: a blank
// record that was saved as zeros.
//
// Cost: linear in the cells.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/run/context.hpp"
#include "sepset/stats/additive/row_sample.hpp"

namespace sepset {

struct WildCells {
  std::vector<Rows> by_node;
  Rows rows;  ///< Those with any, the one with the most first.
};

/// The tails are estimated on the sample.
WildCells find_wild_cells(const Dataset& data, const Rows& sample, const Context& context);

}  // namespace sepset
