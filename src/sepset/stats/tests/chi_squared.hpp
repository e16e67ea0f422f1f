// Tests for categories, against the chi-squared law. With O and E the observed and expected counts
// in the strata of the given set, and K the product of that set's levels:
//
//   g2  G² = 2 Σ O ln(O/E); each stratum gives (non-empty rows - 1)(non-empty columns - 1) df
//   mi  G², with (Lx - 1)(Ly - 1)K df, as bnlearn has it in every case
//   x2  Σ (O - E)²/E, with the df of mi
//
// In strata of few rows G² runs well above its df, and `g2` rejects too often. The variant
// `corrected` is g2 with another p-value: G² is shifted, and given the degrees of freedom, that
// match its mean and variance given the margins of each stratum (null_moments.hpp). It is divided
// by the design effect of dependent rows. On weighted rows, X² takes its place, scaled to their
// effective number (Rao and Scott 1981).
//
// G² / 2 = L(x, y, S) - L(x, S) - L(y, S) + L(S), where L sums n ln n over the cells of a table. A
// search meets the same table with each of its variables in the place of y. So these sums are kept,
// and a verdict of dependence that they settle needs no counting. Those of smaller tables bound G²
// from below. It is also a sum over the strata, so one or two large strata prove most dependences.
//
// Cost: O(rows) a test, in time and memory. The correction adds a short sum for each cell.
#pragma once

#include "sepset/stats/common/contingency.hpp"
#include "sepset/stats/common/score_cache.hpp"
#include "sepset/stats/tests/independence_test.hpp"
#include "sepset/stats/tests/null_moments.hpp"

namespace sepset {

class ChiSquaredTest : public IndependenceTest {
 public:
  enum class Variant : std::uint8_t { g2, mi, x2, corrected };

  /// The tabulator must outlive the test.
  ChiSquaredTest(const Tabulator& tabulator, Variant variant);

 private:
  /// L of x, y and the given set; of x and the set; of y and the set; and of the set alone.
  using Sums = std::array<std::int64_t, 4>;

  struct Tally {
    Sums sums = {};
    double df = 0;  ///< Adjusted.
    std::size_t rows = 0;
    double pearson = 0;     ///< Only for `x2`.
    NullMoments null = {};  ///< Only for `corrected`.
  };

  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;
  std::vector<Node> decide(Node x, Nodes given, Nodes ys, double log_alpha) const override;
  /// A lower bound, from the sums that are kept.
  double known_g_squared(Node x, Node y, Nodes given) const;
  Tally tally(const ContingencyTable& table, std::size_t y_levels, bool needs_moments) const;
  /// Pearson's verdicts, and discounted ones, do not follow from the sums.
  bool keeps_sums() const { return !is_pearson() && !is_discounted(); }
  bool is_pearson() const { return variant_ == Variant::x2 || tabulator_.is_weighted(); }
  bool is_discounted() const {
    return variant_ == Variant::corrected && !tabulator_.effects().empty();
  }
  double unadjusted_df(Node x, Node y, Nodes given) const;
  std::int64_t n_log_n(std::uint32_t n) const;

  const Tabulator& tabulator_;
  Variant variant_;
  std::vector<std::int64_t> n_log_n_;
  ScoreCache<std::int64_t> sums_;  // of tables that have all rows, by their variables
};

}  // namespace sepset
