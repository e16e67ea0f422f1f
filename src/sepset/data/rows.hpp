// Parts of a data set, and questions about its rows.
#pragma once

#include "sepset/data/dataset.hpp"

namespace sepset {

/// A copy with only these variables. Its node i is nodes[i].
Dataset select_variables(const Dataset& data, const NodeSet& nodes);

/// A copy with these rows, in their order, and with their facts. Levels that no longer occur are
/// dropped, so a column can become constant. The rows of one group must stay together.
Dataset select_rows(const Dataset& data, std::span<const std::uint32_t> rows);

/// The rows that have a value for each of these variables.
std::vector<std::uint32_t> shared_rows(const Dataset& data, Nodes nodes);

bool all_complete(const Dataset& data, Nodes nodes);

/// Whether the variable takes fewer than two values. Such a node gets no edges.
bool is_constant(const Dataset& data, Node v);
NodeSet constant_variables(const Dataset& data);

}  // namespace sepset
