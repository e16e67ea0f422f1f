// The interface between searches and evidence. Data and an oracle both implement it.
#pragma once

#include <atomic>
#include <cmath>
#include <limits>

#include "sepset/graph/node_set.hpp"

namespace sepset {

struct TestResult {
  double statistic = 0;
  double df = 0;
  double log_p = 0;
  /// False without degrees of freedom, as when the given set determines x or y. Such a test is no
  /// evidence of independence.
  bool testable = false;
  std::size_t rows = 0;  ///< The rows that had all of the test's variables.

  double p() const { return std::exp(log_p); }
  /// The evidence for independence: log p, or minus infinity if not testable.
  double support() const { return testable ? log_p : -std::numeric_limits<double>::infinity(); }
  bool accepts(double log_alpha) const { return support() > log_alpha; }
};

/// Implementations are safe to call from many threads.
class IndependenceTest {
 public:
  virtual ~IndependenceTest() = default;

  /// Tests x against each of ys, given the same set, which need not be sorted.
  void test_each(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
    if (ys.empty()) return;
    count_.fetch_add(ys.size(), std::memory_order_relaxed);
    run(x, given, ys, results);
  }

  TestResult test(Node x, Node y, Nodes given) const {
    TestResult result;
    test_each(x, given, Nodes(&y, 1), std::span(&result, 1));
    return result;
  }

  /// Those of ys whose test accepts independence at a level, in their order.
  std::vector<Node> independent_among(Node x, Nodes given, Nodes ys, double log_alpha) const {
    if (ys.empty()) return {};
    count_.fetch_add(ys.size(), std::memory_order_relaxed);
    return decide(x, given, ys, log_alpha);
  }

  /// Whether it never errs. A search then tries every set that exactness needs.
  virtual bool is_exact() const { return false; }

  /// The number of tests so far.
  std::size_t count() const { return count_; }

 protected:
  /// A test may override this where a verdict costs less than a p-value.
  virtual std::vector<Node> decide(Node x, Nodes given, Nodes ys, double log_alpha) const {
    std::vector<TestResult> results(ys.size());
    run(x, given, ys, results);
    std::vector<Node> independent;
    for (std::size_t i = 0; i < ys.size(); ++i) {
      if (results[i].accepts(log_alpha)) independent.push_back(ys[i]);
    }
    return independent;
  }

 private:
  virtual void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const = 0;

  alignas(64) mutable std::atomic<std::size_t> count_ = 0;
};

}  // namespace sepset
