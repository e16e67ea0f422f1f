// Multinomial logistic regression by Newton's method, each step halved until it improves.
// Cost: O(rows * c²) an iteration, for c coefficients.
#pragma once

#include <optional>

#include "sepset/data/dataset.hpp"

namespace sepset {

/// The log-likelihood that a complete category gains by the last `added` predictors. None may be
/// constant. Returns nullopt if there are more than 200 coefficients, or fewer than two rows to
/// each.
std::optional<double> logistic_gain(const Column& response,
                                    std::span<const std::span<const double>> predictors,
                                    std::size_t added);

}  // namespace sepset
