// The part of a summary that says how large and how stable each edge is. An edge and its direction
// are judged apart, since resamples often agree on the first and not on the second.
#pragma once

#include "sepset/learn/analysis.hpp"

namespace sepset {

/// The knowledge and the order in time that bind a run's bootstrap replicates, if it has any.
class GivenDirections {
 public:
  explicit GivenDirections(const Analysis& analysis);

  /// Whether the edge has one arrowhead, and no replicate may have the opposite arrow.
  bool rule_out_reverse(const Edge& edge) const;

 private:
  Knowledge knowledge_;
};

/// A table of the edges, the strongest first, and what a bootstrap says of them all. Empty for a
/// graph that was not learned from data.
std::string describe_edges(const Analysis& analysis);

}  // namespace sepset
