// The score for categories: that of dirichlet_score.hpp or, where it is higher, one whose prior
// backs off to fewer parents, as in a hierarchical Dirichlet model (MacKay and Peto 1995).
//
// A flat prior makes each stratum learn the child's distribution anew, so a weak parent beside
// strong ones never pays. Here each stratum of the other parents is the centre of the prior for its
// parts. The evidence for the new parent (backoff_evidence.hpp) is added to the score of the other
// parents, which may back off in turn. A parent that enters so costs twice as much, since this
// prior charges little for a large table.
//
// Cost: one table for each candidate, and about k² / 2 for a new set of k parents.
#pragma once

#include "sepset/stats/scores/dirichlet_score.hpp"

namespace sepset {

class BackoffScore : public LocalScore {
 public:
  /// The tabulator and its data must outlive the score.
  BackoffScore(const Dataset& data, const Tabulator& tabulator, double penalty,
               const Context& context);

  double value(Node child, Nodes parents, Nodes present) const override;
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override {
    gains_above(-INFINITY, child, parents, candidates, gains);
  }
  void positive_gains(Node child, Nodes parents, Nodes candidates,
                      std::span<double> gains) const override {
    gains_above(0, child, parents, candidates, gains);
  }
  ScoreTraits traits() const override { return flat_.traits(); }
  double log_bayes_factor(Node child, Nodes others, Node parent) const override {
    return others.empty() || !backs_off_ ? flat_.log_bayes_factor(child, others, parent)
                                         : gain(child, others, parent) + flat_.parent_cost();
  }
  const LocalScore* rough() const override { return &flat_; }
  double observed_share(Node v) const override { return flat_.observed_share(v); }

 private:
  /// Exact above `least`.
  void gains_above(double least, Node child, Nodes parents, Nodes candidates,
                   std::span<double> gains) const;
  /// What each candidate gains by backing off to these parents, on the rows that have `present`.
  void backoff_gains(Node child, Nodes parents, Nodes present, Nodes candidates,
                     std::span<double> gains) const;

  const Tabulator& tabulator_;
  bool
      backs_off_;  // its evidence counts pairs of rows, which must be independent and of one weight
  DirichletScore flat_;
  ScoreCache<double> cache_;
};

}  // namespace sepset
