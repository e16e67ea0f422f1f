// The test of the additive model. Both variables are regressed on all terms of the given ones, and
// their residuals are compared in three ways: as they are; a curve of the first with the second;
// and the reverse. The least of the three p-values decides, each divided by its share of the level.
//
// Each statistic is scaled by the variance that the products of the residuals really have, as in
// the generalised covariance measure (Shah and Peters 2020), and never by less than independent
// residuals would give. So noise may grow with its cause, and a few shared rows are no evidence.
// The test is right if either variable is additive in the given ones. With holes, the first
// comparison rests on all cells (imputation.hpp), and the others on the complete rows.
//
// Cost: O(k³) for k regressors and, unless the dependence is beyond doubt, a few passes over the
// sampled rows.
#pragma once

#include "sepset/stats/additive/design.hpp"
#include "sepset/stats/tests/independence_test.hpp"

namespace sepset {

class AdditiveTest : public IndependenceTest {
 public:
  /// The design must outlive the test.
  explicit AdditiveTest(const Design& design) : design_(design) {}

 private:
  std::vector<Node> decide(Node x, Nodes given, Nodes ys, double log_alpha) const override;
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;
  TestResult compare(const PartialRegression& regression, Node x, Node y, Nodes given) const;

  const Design& design_;
};

}  // namespace sepset
