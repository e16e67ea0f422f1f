// A likelihood-ratio test for any columns, on the rows that have its variables.
//
//   only categories             G², corrected for strata of few rows
//   x or y is a number          its linear regression on the given set, with and without the other;
//                               the statistic is rows * log(the ratio of the residual variances),
//                               and its p-value is exact, from the F law
//   two categories, given some  the multinomial logistic regression of the one with fewer levels,
//   number                      with and without the other, against the chi-squared law
//
// Given categories enter by their combinations, if those have 20 rows each on average, and else
// one by one. Cost: O(rows * d²) for d coefficients, times a few iterations if logistic.
#pragma once

#include "sepset/stats/tests/chi_squared.hpp"

namespace sepset {

class MixedTest : public IndependenceTest {
 public:
  /// Both must outlive the test.
  MixedTest(const Dataset& data, const Tabulator& tabulator)
      : data_(data), categories_(tabulator, ChiSquaredTest::Variant::corrected) {}

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;
  TestResult by_regression(Node x, Node y, Nodes given) const;

  const Dataset& data_;
  ChiSquaredTest categories_;
};

}  // namespace sepset
