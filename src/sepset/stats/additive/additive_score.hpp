// The score of the additive model: the Gaussian log-likelihood that a child gains by its parents,
// less a cost for each. Labels enter by their indicators, as in the degenerate Gaussian of Andrews,
// Ramsey and Cooper (2019).
//
// A parent enters as a line, or with as many of its curve terms as pay for themselves. An edge
// costs what gaussian_score.hpp says, and more in three cases: for each further coefficient; where
// holes, coarse readings or dependent rows leave the pair fewer rows' worth of evidence; and where
// both columns have long tails or rare levels. Then a few shared rows give a large correlation by
// chance, and the cost is the one that makes such a chance as rare as for Gaussian columns, by
// Bennett's (1962) bound.
//
// With skewed errors, regression in the wrong direction is curved, and would score better. So where
// there are curves, orders are compared with the residuals' own law (negentropy.hpp), unless many
// holes or unequal weights have distorted that law.
//
// Cost: O(k³) for the k regressors of a set of parents and O(k²) for each candidate; with curves,
// one pass over the sampled rows for each set.
#pragma once

#include "sepset/stats/additive/design.hpp"
#include "sepset/stats/additive/nested_fits.hpp"
#include "sepset/stats/common/score_cache.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class AdditiveScore : public LocalScore {
 public:
  /// The design must outlive the score.
  AdditiveScore(const Design& design, double penalty);

  double value(Node child, Nodes parents, Nodes present) const override;
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override;
  void positive_gains(Node child, Nodes parents, Nodes candidates,
                      std::span<double> gains) const override;
  bool rivals(Node child, Nodes parents, Nodes candidates,
              std::vector<Rival>& found) const override;
  ScoreTraits traits() const override;
  std::vector<Pair> unconfirmed(const Graph& dag) const override;

  /// How many of its columns each parent uses. More than its width means a curve.
  std::vector<std::size_t> terms(Node child, Nodes parents) const;
  /// Of an edge whose parent uses so many columns.
  double cost(Node child, Node parent, std::size_t columns) const;

 private:
  struct Choice {
    std::size_t columns;
    double gain;
  };

  std::vector<Node> regressors(Nodes parents, std::span<const std::size_t> terms) const;
  /// The best number of the parent's columns. A gain below `least` is raised to it.
  Choice choose(Node child, Node parent, const NestedFits& fits, double least) const;
  void gains_above(double least, Node child, Nodes parents, Nodes candidates,
                   std::span<double> gains) const;
  double least_cost(Node child, Node parent, std::size_t columns) const;
  double compute(Node child, Nodes parents) const;

  const Design& design_;
  double penalty_;
  double rows_;
  double edge_cost_;
  double log_rows_;
  ScoreCache<double> values_;
  ScoreCache<std::uint64_t> curves_;  // four bits for each of the first parents
};

}  // namespace sepset
