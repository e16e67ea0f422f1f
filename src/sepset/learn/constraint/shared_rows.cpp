#include "sepset/learn/constraint/shared_rows.hpp"

namespace sepset {

void TestOfSharedRows::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  constexpr std::size_t kFewestRows = 5;  // with so many, two numbers can be tested
  const auto lacks_rows = [](const TestResult& result) {
    return !result.testable && result.rows < kFewestRows;
  };
  test_.test_each(x, given, ys, results);
  for (std::size_t i = 0; i < ys.size(); ++i) {
    if (lacks_rows(results[i]) && (given.empty() || lacks_rows(test_.test(x, ys[i], {}))))
      results[i] = {.testable = true};
  }
}

}  // namespace sepset
