// A test for time series, which is also given the earlier values that bear on its two variables.
// Without them, a variable that lingers hides its other causes from small sets, and the test's
// level is wrong. This is the momentary conditional independence of Runge et al. (2019). No node of
// the past is an effect of anything, so adding some to a separator that has the parents leaves it
// one.
//
// For each variable, the earlier values are chosen by growing and shrinking a set (Tsamardinos et
// al. 2003). Cost: one test for each node of the past, for each node that is chosen.
#pragma once

#include "sepset/learn/search/problem.hpp"

namespace sepset {

class TestBesidePast : public IndependenceTest {
 public:
  /// The problem's test must outlive this.
  explicit TestBesidePast(const Problem& problem);

  bool is_exact() const override { return test_.is_exact(); }

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;

  const IndependenceTest& test_;
  std::vector<NodeSet> earlier_;  // by node
};

}  // namespace sepset
