// Answers on a scale of a few points may act on each other as they are, or be coarse readings of
// traits that do. In the second case, giving an answer does not quite give its trait, and a little
// dependence is left wherever the traits have none.
//
// Dividing each correlation by the roots of its two reliabilities gives that of the traits: the
// first term of the polychoric series (Pearson 1913). The reading whose partial correlations are
// nearer to sparse is taken.
//
// Cost: two inverses, for up to 1000 columns. More are taken as they are.
#pragma once

#include "sepset/stats/additive/vectors.hpp"
#include "sepset/stats/common/correlations.hpp"

namespace sepset {

/// If the traits fit better, puts their correlations in place and returns each column's efficiency:
/// the share of its variance, given all others, that is not error of reading. Otherwise returns
/// nothing.
Values correct_to_traits(Correlations& correlations, const Values& reliabilities);

}  // namespace sepset
