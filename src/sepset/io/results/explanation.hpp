// The evidence and the support of one pair, in sentences.
#pragma once

#include "sepset/learn/analysis.hpp"

namespace sepset {

/// "with A, B held fixed".
std::string held_fixed_phrase(const Names& names, const NodeSet& given);

/// "+0.21 to +0.45".
std::string format_interval(const SizeInterval& interval, bool has_sign);

/// One line of text. The analysis must have weighed the pair.
std::string explanation(const Analysis& analysis, Node a, Node b);

/// "93%". Only none and all are shown as 0% and 100%.
std::string format_share(double share);

}  // namespace sepset
