// How often each edge is learned again from resampled data (Friedman, Goldszmidt and Wyner 1999).
// resample.hpp says how the rows are drawn.
//
// Replicate i depends only on the seed and i, so replicates can be computed anywhere and merged.
// Cost: one search for each replicate, each on one thread and with its own copy of the data.
#pragma once

#include "sepset/learn/evidence/support.hpp"
#include "sepset/learn/learn.hpp"

namespace sepset {

inline constexpr std::size_t kMostReplicates = 1'000'000;

/// The essential graph or PAG of resample `index`, learned on one thread. Of the context it heeds
/// only the deadline and interrupts, and throws if they stop it.
Graph replicate(const Dataset& data, const LearnOptions& options, std::uint64_t seed,
                std::size_t index, const Context& context = {});

/// Replicates 0 to count - 1 of the context's seed, in parallel. If it is stopped, it counts
/// the finished ones.
Support bootstrap(const Dataset& data, const LearnOptions& options, std::size_t count,
                  const Context& context = {});

}  // namespace sepset
