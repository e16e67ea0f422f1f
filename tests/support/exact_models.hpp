// Random ADMGs, and models on them whose true effects are known exactly.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/graph/graph.hpp"

namespace sepset {

/// Each pair has an arrow with one chance, in a random order of the nodes, and `<->` with another.
Graph random_test_admg(Node nodes, double arrows, double bidirected, Random& random);

/// The subsets of a small set.
std::vector<NodeSet> every_subset(Nodes nodes);

/// A linear model with random coefficients, and a hidden parent for each `<->`.
class ExactLinearModel {
 public:
  ExactLinearModel(const Graph& admg, Random& random);

  double effect(Node x, Node y) const { return loadings_[y][x]; }
  double covariance(Node a, Node b, Nodes given) const;

 private:
  std::vector<std::vector<double>> loadings_;  // of each node on the independent errors
};

}  // namespace sepset
