// Categories as numbers: an indicator for each level but the commonest. Of two levels it marks
// the second, so that the sign of a correlation follows their order.
#pragma once

#include "sepset/data/dataset.hpp"

namespace sepset {

/// The limit on the indicators of one variable. Rarer levels than these share the last one.
inline constexpr std::size_t kMostIndicators = 50;

/// A category's levels, the commonest first.
std::vector<Node> levels_by_count(const Column& column);

/// A variable's columns, NaN where it is missing: itself if numeric, or else its indicators.
std::vector<std::vector<double>> embed(const Column& column);

}  // namespace sepset
