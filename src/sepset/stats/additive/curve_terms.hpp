// The terms by which a variable acts as a curve: its square, and the rational Chebyshev functions
// (Boyd 1987) of its normal score. Those are smooth, bounded and nested, so a simple curve pays for
// a few terms only, and no far value gets much weight.
#pragma once

#include "sepset/stats/additive/vectors.hpp"

namespace sepset {

/// How many terms so many rows can support.
std::size_t curve_terms_for(std::size_t rows);

/// Up to `count` terms of the scores, after `first_term` if that is not empty. Each has variance 1
/// and is uncorrelated with `line`, which is standardized, and with the terms before it; one that
/// adds nothing is left out. They are missing where the scores are. Cost: O(rows * count²).
std::vector<Values> curve_terms(const Values& line, const Values& scores, std::size_t count,
                                const Values& first_term = {});

}  // namespace sepset
