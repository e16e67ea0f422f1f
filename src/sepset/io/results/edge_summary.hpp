// The part of a summary that says how large and how stable each edge is. An edge and its direction
// are judged apart, since resamples often agree on the first and not on the second.
#pragma once

#include "sepset/learn/analysis.hpp"

namespace sepset {

/// A table of the edges, the strongest first, and what a bootstrap says of them all. Empty for a
/// graph that was not learned from data.
std::string describe_edges(const Analysis& analysis);

}  // namespace sepset
