// The accuracy of a learned graph: precision and recall of its adjacencies, triplexes and
// arrowheads, and the structural Hamming distance. Either graph may be illegal.
//
// Cost: linear in the edges and triangles, up to logarithms. Triplexes are counted by the types of
// their edges, never listed, so a hub costs no more than its degree.
#pragma once

#include "sepset/equivalence/model.hpp"

namespace sepset {

struct Tally {
  std::size_t true_positives = 0;
  std::size_t false_positives = 0;
  std::size_t false_negatives = 0;

  /// Each is absent for 0/0. F1 is 2 TP / (2 TP + FP + FN).
  std::optional<double> precision() const;
  std::optional<double> recall() const;
  std::optional<double> f1() const;

  bool operator==(const Tally&) const = default;
};

struct Accuracy {
  Tally adjacency;
  /// Where a diagram is no chain graph, as in a `pdag`, MAG or PAG, only colliders count.
  Tally triplex;
  /// Heads at edge ends, also on edges that the other graph lacks.
  Tally arrowhead;
  /// The pairs of nodes whose edges differ.
  std::size_t shd = 0;
};

/// Compares the diagrams as they are. Throws unless they have the same nodes.
Accuracy compare(const Diagram& truth, const Diagram& learned);

/// The class within which a perfect learner would have returned the truth's essential graph: that
/// of the learned graph's header if the truth fits it, and otherwise the truth's default.
GraphClass comparison_class(const Model& truth, std::optional<Kind> learned);

}  // namespace sepset
