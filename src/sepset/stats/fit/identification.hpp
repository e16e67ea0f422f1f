// Which estimates of a fitted MAG are parameters of the graph that the user drew.
//
// A graph with latent or selected nodes, or one that is not maximal, is fitted through its MAG. The
// two have the same separations, but the MAG's coefficients are those of regressing each node on
// its parents in the MAG, and may be confounded. An estimate is kept in these cases:
//
//   coefficient of A -> B   The arrow was drawn, and B's other parents in the MAG, with the
//   selected
//                           nodes, meet the single-door criterion (Pearl 2009, Theorem 5.3.1): none
//                           is a descendant of B, and they separate A from B once the arrow is
//                           gone.
//   variance of B           B has its own error: its parents are the same in both graphs, and once
//                           their arrows are gone it is separated from them and the selected nodes.
//   covariance of A <-> B   The edge was drawn, and both nodes have their own errors.
//   precision               The component of `--` edges was drawn, and all of it has its own
//   errors.
//
// These conditions are sufficient. Another method, such as an instrument, may identify more.
//
// Cost: O(n + m) for each node and each arrow.
#pragma once

#include "sepset/equivalence/model.hpp"
#include "sepset/stats/fit/estimates.hpp"

namespace sepset {

/// A parameter of the drawn graph, among its observed nodes, that the fit does not estimate.
struct WithheldParameter {
  EstimateKind kind;
  Edge edge;  ///< As written, and numbered as in the MAG. For one node, both ends are that node.
  std::string reason;
};

struct Identification {
  std::vector<Estimate> estimates;
  std::vector<WithheldParameter> withheld;
};

/// Takes the estimates of `fitted.graph`, and keeps those that are parameters of
/// `drawn_model(fitted)`. Both lists are sorted by kind and edge.
Identification identify(const Model& fitted, std::span<const Estimate> estimates);

}  // namespace sepset
