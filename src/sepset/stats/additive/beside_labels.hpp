// Labels beside ordered columns. Indicators add up, and so miss labels that act only together.
// Where a question is about the given labels alone, the score and the test for categories answer
// it; regression answers all others. Tables use the rows that have all their labels.
#pragma once

#include "sepset/stats/scores/dirichlet_score.hpp"
#include "sepset/stats/tests/chi_squared.hpp"

namespace sepset {

class ScoreBesideLabels : public LocalScore {
 public:
  /// The tabulator and its data must outlive the score.
  ScoreBesideLabels(std::unique_ptr<LocalScore> regression, NodeSet labels, const Dataset& data,
                    const Tabulator& tabulator, double penalty, const Context& context)
      : regression_(std::move(regression)),
        tables_(data, tabulator, penalty, context),
        labels_(std::move(labels)) {}

  double value(Node child, Nodes parents, Nodes present) const override;
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override;
  void positive_gains(Node child, Nodes parents, Nodes candidates,
                      std::span<double> result) const override;
  bool rivals(Node child, Nodes parents, Nodes candidates,
              std::vector<Rival>& found) const override {
    return !contains(labels_, child) && regression_->rivals(child, parents, candidates, found);
  }
  double log_bayes_factor(Node child, Nodes others, Node parent) const override;
  ScoreTraits traits() const override;
  double observed_share(Node v) const override {
    return contains(labels_, v) ? tables_.observed_share(v) : 1;
  }
  std::vector<Pair> unconfirmed(const Graph& dag) const override {
    return regression_->unconfirmed(dag);
  }

 private:
  std::unique_ptr<LocalScore> regression_;
  DirichletScore tables_;
  NodeSet labels_;
};

class TestBesideLabels : public IndependenceTest {
 public:
  /// The test and the tabulator must outlive this.
  TestBesideLabels(const IndependenceTest& regression, NodeSet labels, const Tabulator& tabulator)
      : regression_(regression),
        tables_(tabulator, ChiSquaredTest::Variant::corrected),
        labels_(std::move(labels)) {}

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override;

  const IndependenceTest& regression_;
  ChiSquaredTest tables_;
  NodeSet labels_;
};

}  // namespace sepset
