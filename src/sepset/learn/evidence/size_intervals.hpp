// 95% intervals for the sizes of a graph's edges, from their spread over the bootstrap's resamples,
// with the graph held fixed. They are normal intervals on Fisher's z scale.
//
// Cost: one model for each resample, and no search.
#pragma once

#include "sepset/learn/learn.hpp"

namespace sepset {

struct SizeInterval {
  double lower;
  double upper;
};

/// From at most 200 of the resamples. Nothing for fewer than 10, or if it is stopped before those.
std::map<Pair, SizeInterval> size_intervals(const Dataset& data, const Learned& learned,
                                            std::size_t replicates, const Context& context);

}  // namespace sepset
