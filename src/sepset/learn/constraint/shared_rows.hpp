// A test of a table with holes, for a search that keeps each edge until a test speaks against it.
// Two columns that are never observed together cannot be tested, and would always be joined, though
// nothing speaks for that. Here they pass as independent, given any set, so they get no edge and
// make no triplex.
//
// Cost: one more test after each that had too few rows.
#pragma once

#include "sepset/stats/tests/independence_test.hpp"

namespace sepset {

class TestOfSharedRows : public IndependenceTest {
 public:
  /// The test must report its rows, and outlive this.
  explicit TestOfSharedRows(const IndependenceTest& test) : test_(test) {}

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;
  // A pair without rows is left undecided here, and parts when `run` tests it.
  std::vector<Node> decide(Node x, Nodes given, Nodes ys, double log_alpha) const override {
    return test_.independent_among(x, given, ys, log_alpha);
  }

  const IndependenceTest& test_;
};

}  // namespace sepset
