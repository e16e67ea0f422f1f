// For an oracle: a candidate gains if the test finds it dependent, and fewer edges are better.
#pragma once

#include "sepset/stats/scores/local_score.hpp"
#include "sepset/stats/tests/independence_test.hpp"

namespace sepset {

class EdgeCountScore : public LocalScore {
 public:
  EdgeCountScore(const IndependenceTest& test, double log_alpha)
      : test_(test), log_alpha_(log_alpha) {}

  double value(Node, Nodes parents, Nodes) const override {
    return -static_cast<double>(parents.size());
  }

  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override {
    std::vector<TestResult> results(candidates.size());
    test_.test_each(child, parents, candidates, results);
    for (std::size_t i = 0; i < results.size(); ++i)
      gains[i] = results[i].accepts(log_alpha_) ? -1 : 1;
  }

 private:
  const IndependenceTest& test_;
  double log_alpha_;
};

}  // namespace sepset
