// How often each edge is learned again from resampled data (Friedman, Goldszmidt and Wyner 1999).
// resample.hpp says how the rows are drawn.
//
// Replicate i depends only on the seed and i, so replicates can be computed anywhere and merged.
// Cost: one search for each replicate, each on one thread and with its own copy of the data.
#pragma once

#include "sepset/learn/learn.hpp"

namespace sepset {

inline constexpr std::size_t kMostReplicates = 1'000'000;

/// Counts of edges over graphs on the same nodes.
struct Support {
  std::size_t replicates = 0;
  /// Only pairs that were adjacent at least once. Types are seen from the lower node.
  std::map<Pair, std::map<Ends, std::size_t>> counts = {};

  void add(const Graph& graph);
  void merge(const Support& other);

  /// The share of the replicates in which a and b are adjacent.
  double share(Node a, Node b) const;
  /// The share in which they have each type, seen from a.
  std::map<Ends, double> type_shares(Node a, Node b) const;

  bool operator==(const Support&) const = default;
};

/// The essential graph or PAG of resample `index`, learned on one thread. Of the context it heeds
/// only the deadline and interrupts, and throws if they stop it.
Graph replicate(const Dataset& data, const LearnOptions& options, std::uint64_t seed,
                std::size_t index, const Context& context = {});

/// Replicates 0 to count - 1 of the context's seed, in parallel. If it is stopped, it counts
/// the finished ones.
Support bootstrap(const Dataset& data, const LearnOptions& options, std::size_t count,
                  const Context& context = {});

}  // namespace sepset
