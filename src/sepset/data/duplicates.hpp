// Columns that are copies of others, found by a fingerprint in one pass over each.
#pragma once

#include "sepset/data/moments.hpp"

namespace sepset {

/// Groups of columns, none constant, that are equal after a change of units or of labels, and miss
/// the same rows. The order is that of `nodes`.
std::vector<std::vector<Node>> duplicate_columns(const Dataset& data, Nodes nodes,
                                                 const std::vector<Moments>& moments,
                                                 const Context& context = {});

}  // namespace sepset
