// A graph's separations in place of tests, so that a learner can be checked against the truth.
#pragma once

#include "sepset/graph/graph.hpp"
#include "sepset/stats/tests/independence_test.hpp"

namespace sepset {

class Oracle : public IndependenceTest {
 public:
  /// Selected nodes are given in every question. The other nodes that are not hidden are the
  /// variables, numbered as in `names()`.
  explicit Oracle(Graph graph, Nodes hidden = {}, NodeSet selected = {});

  bool is_exact() const override { return true; }
  const Names& names() const { return names_; }

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;

  Graph graph_;
  NodeSet selected_;
  NodeSet observed_;
  Names names_;
};

}  // namespace sepset
