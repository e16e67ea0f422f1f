// The interface between the refinement and a statistical model: how well a chain graph or MAG fits,
// as a sum over its components, the sets of nodes that `--` and `<->` edges connect.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

/// Implementations are safe to call from many threads.
class ComponentScore {
 public:
  virtual ~ComponentScore() = default;

  /// -2 log-likelihood of the members given their parents, up to a constant for each node, and to
  /// within about `tolerance`. Infinite if it has no maximum. The members are sorted. An infinite
  /// tolerance asks for the quickest estimate that comes near the maximum where the graph is true.
  virtual double deviance(const Graph& graph, Nodes members, double tolerance) const = 0;

  /// What an edge costs, in units of log-likelihood. It is `->`, `--` or `<->`.
  virtual double cost(const Edge& edge) const = 0;

  virtual std::size_t rows() const = 0;
};

}  // namespace sepset
