// A test of independence within the regimes. An intervention removes arrows or changes mechanisms,
// so each separation of the graph holds in each regime, though not in their mixture.
//
// Each regime is tested by itself, unless it acted on both variables. Small ones are tested
// together, given their regime. The p-values are combined by Fisher's (1932) method. Fisher's z
// statistics are also added with their signs (Stouffer et al. 1949), which loses nothing where the
// regimes agree; the better of the two decides, each with its share of the level.
//
// Cost: one test for each regime.
#pragma once

#include <list>

#include "sepset/stats/regimes/regime_rows.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset {

class RegimeTest : public IndependenceTest {
 public:
  /// `model` names the model of each regime. The data must outlive the test.
  RegimeTest(const Dataset& data, std::optional<TestKind> kind, const std::string& model,
             const Context& context);

  TestKind kind() const { return kind_; }

  /// Only in these regimes, and in the small ones that are tested together with them.
  TestResult test_in(const RegimeSet& regimes, Node x, Node y, Nodes given) const;

  /// The mean, by rows, over the regimes that acted on neither variable.
  PartialAssociation association(Nodes set, Pair pair) const;

  /// The model of each regime. None if some are too small for one, or hold a variable constant.
  std::vector<const StatisticalModel*> own_models() const;

 private:
  struct Stratum {
    Stratum(RegimeSet own, Dataset rows, std::optional<TestKind> kind, const std::string& model,
            const Context& context);

    RegimeSet regimes;
    Dataset data;
    Statistics statistics;
  };

  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;
  void run_in(const RegimeSet& regimes, Node x, Nodes given, Nodes ys,
              std::span<TestResult> results) const;
  TestResult test_across(Node x, Node y, Nodes given) const;

  const Dataset& data_;
  std::vector<RegimeSet> alone_;  // by node
  std::list<Stratum> strata_;
  std::vector<bool> varies_;  // by node: within some regime
  std::string model_;
  TestKind kind_;
};

}  // namespace sepset
