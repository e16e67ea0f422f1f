// Tests for categories, against the chi-squared law. With O and E the observed and expected counts
// in the strata of the given set, and K the product of that set's levels:
//
//   g2  G² = 2 Σ O ln(O/E); each stratum gives (non-empty rows - 1)(non-empty columns - 1) df
//   mi  G², with (Lx - 1)(Ly - 1)K df, as bnlearn has it in every case
//   x2  Σ (O - E)²/E, with the df of mi
//
// Cost: O(rows) a test, in time and memory.
#pragma once

#include "sepset/stats/contingency.hpp"
#include "sepset/stats/independence_test.hpp"

namespace sepset {

class ChiSquaredTest : public IndependenceTest {
 public:
  enum class Variant : std::uint8_t { g2, mi, x2 };

  /// The tabulator must outlive the test.
  ChiSquaredTest(const Tabulator& tabulator, Variant variant);

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;
  TestResult evaluate(const ContingencyTable& table, std::size_t y_levels) const;
  std::int64_t n_log_n(std::uint32_t n) const;

  const Tabulator& tabulator_;
  Variant variant_;
  std::vector<std::int64_t> n_log_n_;
};

}  // namespace sepset
