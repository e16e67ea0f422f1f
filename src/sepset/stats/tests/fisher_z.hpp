// Fisher's z test of a zero partial correlation r: z = atanh(r) sqrt(rows - |given| - 3), against
// both tails of the normal law. The reported df is the number under the root.
//
// Cost: O(k³) for a given set of k variables, and O(k²) for each y. A test with an incomplete
// variable first correlates the rows that it has.
#pragma once

#include "sepset/stats/common/correlations.hpp"
#include "sepset/stats/tests/independence_test.hpp"

namespace sepset {

class FisherZTest : public IndependenceTest {
 public:
  /// Both must outlive the test.
  FisherZTest(const Dataset& data, const Correlations& correlations);

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;
  std::vector<Node> decide(Node x, Nodes given, Nodes ys, double log_alpha) const override;

  const Dataset& data_;
  const Correlations& correlations_;
  bool complete_;
};

}  // namespace sepset
