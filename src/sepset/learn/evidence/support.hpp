// How often each edge and each arrowhead comes back in a set of replicates, and which are stable.
#pragma once

#include <map>

#include "sepset/graph/graph.hpp"

namespace sepset {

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

/// The share of the replicates that have an edge's arrowhead, if it has one; of two, the rarer.
std::optional<double> arrowhead_share(Ends ends, const std::map<Ends, double>& type_shares);

/// An edge or an arrowhead that most replicates lack is doubtful.
bool is_stable(double share);

/// How many of a graph's edges and learned directions are stable.
struct Stability {
  std::size_t edges = 0;
  std::size_t stable_edges = 0;
  std::size_t directions = 0;
  std::size_t stable_directions = 0;

  /// A direction is given if it was assumed, or if knowledge or time rule out the reverse.
  void add(double share, std::optional<double> arrowhead, bool is_direction_given);
  /// "7 of 8 edges, and 2 of 5 learned directions".
  std::string describe() const;
};

}  // namespace sepset
