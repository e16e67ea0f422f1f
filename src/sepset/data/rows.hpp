// Questions about the rows of a data set.
#pragma once

#include "sepset/data/dataset.hpp"

namespace sepset {

/// The rows that have a value for each of these variables.
std::vector<std::uint32_t> shared_rows(const Dataset& data, Nodes nodes);

bool all_complete(const Dataset& data, Nodes nodes);

/// Whether the variable takes fewer than two values. Such a node gets no edges.
bool is_constant(const Dataset& data, Node v);

}  // namespace sepset
