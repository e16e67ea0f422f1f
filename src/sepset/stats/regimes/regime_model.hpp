// The statistical model of a table whose rows come from several regimes. It is built from ordinary
// models of parts of the table, all on the scales of common_scale.hpp. Its test is regime_test.hpp,
// and its score is target_score.hpp or, without targets, change_score.hpp. Declared targets may
// not be all that the regimes changed, and pooling would then make false edges. So `refit` looks
// for further changes, and if it finds any, the second score takes over on each variable's own
// rows.
//
// Cost: one model for each regime, and one for each distinct set of regimes that left a variable
// alone. Each holds a copy of its rows.
#pragma once

#include "sepset/stats/regimes/change_score.hpp"
#include "sepset/stats/regimes/common_scale.hpp"
#include "sepset/stats/regimes/regime_test.hpp"

namespace sepset {

/// The limit on the cells and correlations of all those models together.
inline constexpr double kMostRegimeCells = 4e8;

class RegimeModel : public StatisticalModel {
 public:
  /// `model` names the ordinary model. Without `scores`, only the test may be used.
  RegimeModel(const Dataset& data, std::optional<TestKind> kind, const std::string& model,
              bool scores, const Context& context);

  const RegimeTest& test() const override { return test_; }
  TestKind test_kind() const override { return test_.kind(); }
  std::unique_ptr<LocalScore> score(double penalty, const Context& context) const override;
  /// For Gaussian regimes that are large enough to be fitted each by itself.
  std::unique_ptr<ComponentScore> component_score(double penalty, const Graph& dag) const override;
  bool needs_graph() const override;
  void refit(const Graph& dag, const Context& context) override;
  /// Within the regimes that left both ends alone.
  std::vector<PartialAssociation> associations(Nodes set,
                                               std::span<const Pair> pairs) const override;
  ModelReport report(double penalty, const Graph& member) const override;

  const RowFacts& facts() const { return scale_.data.row_facts; }
  /// The regimes that have rows and did not act on the variable, by the user's word.
  const RegimeSet& left_alone_in(Node v) const { return alone_[v]; }
  /// By node and regime, given the DAG's parents. A declared target has none.
  std::vector<std::vector<Departure>> departures(const Graph& dag, double penalty,
                                                 const Context& context) const;

 private:
  // The rows on which some children were left alone.
  struct Part {
    NodeSet children;
    Dataset data;
    std::unique_ptr<Statistics> statistics = {};
  };

  void add_parts(const Context& context);
  std::unique_ptr<ChangeScore> change_score(const Part& part, double penalty,
                                            const Context& context) const;

  CommonScale scale_;
  std::string model_;
  std::vector<RegimeSet> alone_;
  RegimeTest test_;
  std::list<Part> parts_;
  bool expects_changes_;
  bool has_looked_for_changes_ = false;
};

}  // namespace sepset
