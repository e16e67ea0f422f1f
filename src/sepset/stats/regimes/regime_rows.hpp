// The rows and the targets of each regime of an experiment.
#pragma once

#include "sepset/stats/additive/row_sample.hpp"

namespace sepset {

/// Positions in `RowFacts::regimes`, sorted.
using RegimeSet = NodeSet;

inline constexpr std::size_t kMostModelledRegimes = 200;

/// Whether there is more to the rows than one regime that acted on nothing.
bool has_regimes(const Dataset& data);

/// By regime.
std::vector<Rows> rows_of_regimes(const Dataset& data);

/// By node: the regimes that have rows and did not act on it.
std::vector<RegimeSet> regimes_leaving_alone(const Dataset& data);

/// A copy with the rows of these regimes, in their order, and with their facts.
Dataset select_regimes(const Dataset& data, const RegimeSet& regimes);

/// The same rows as one sample.
Dataset without_regimes(Dataset data);

/// The same, with a further column of labels for each of these lists of regimes. It tells them from
/// each other and from the rest. The new nodes come after the old ones.
Dataset with_context_columns(Dataset data, const std::vector<RegimeSet>& columns);

}  // namespace sepset
