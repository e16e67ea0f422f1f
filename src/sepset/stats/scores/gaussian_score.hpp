// The BIC of a linear Gaussian regression, as a log-likelihood.
//
// An edge costs penalty / 2 * log(rows), or, if that is more, penalty / 2 * (log(rows) / 2 +
// log(variables)). The latter is the extended BIC of Chen and Chen (2008), and keeps the false
// edges few where pairs are many. Either is multiplied by rows / (rows - 3), about the factor by
// which a likelihood ratio in a small sample runs above its law (Bartlett's correction).
//
// Cost: O(k³) for k parents, and O(k²) for each candidate, also to try it in the place of each
// parent.
#pragma once

#include "sepset/stats/common/correlations.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

/// That cost, in units of log-likelihood.
double edge_cost(double penalty, std::size_t rows, std::size_t variables);

class GaussianScore : public LocalScore {
 public:
  /// The correlations must outlive the score.
  GaussianScore(const Correlations& correlations, double penalty);

  double value(Node child, Nodes parents, Nodes present) const override;
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override;
  void positive_gains(Node child, Nodes parents, Nodes candidates,
                      std::span<double> gains) const override;
  bool rivals(Node child, Nodes parents, Nodes candidates,
              std::vector<Rival>& found) const override;
  ScoreTraits traits() const override;

 private:
  /// Exact where the candidate leaves less than this share of the child's variance.
  void gains_within(double share, Node child, Nodes parents, Nodes candidates,
                    std::span<double> gains) const;

  const Correlations& correlations_;
  double edge_cost_;
  double break_even_;  // that share, at a gain of zero
};

}  // namespace sepset
