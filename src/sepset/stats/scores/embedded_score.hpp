// The score for mixed columns, and for numbers with missing values: the degenerate Gaussian of
// Andrews, Ramsey and Cooper (2019). Each category becomes its indicators, and a family scores the
// Gaussian log-likelihood that the child gains by its parents, on the rows that have them all. An
// edge costs what it does between two numbers, plus log(rows) / 2 for each further coefficient.
//
// An indicator can be predicted far better than its category can, so a gain is held to the entropy
// of the child, and to that of the parents.
//
// Cost: O(d³) for d columns in the family; with an incomplete variable, O(rows * d²). It is cached.
#pragma once

#include "sepset/stats/common/correlations.hpp"
#include "sepset/stats/common/score_cache.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class EmbeddedScore : public LocalScore {
 public:
  /// The data must outlive the score.
  EmbeddedScore(const Dataset& data, double penalty, const Context& context);

  double value(Node child, Nodes parents, Nodes present) const override;
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override;
  ScoreTraits traits() const override;
  double observed_share(Node v) const override { return data_.observed_share(v); }

 private:
  std::size_t width(Node v) const { return first_[v + 1] - first_[v]; }
  std::vector<Node> columns_of(Nodes nodes) const;
  Correlations on_shared_rows(Nodes columns, Nodes incomplete) const;
  double cost(std::size_t edges, std::size_t coefficients, std::size_t rows) const;
  double compute(Node child, Nodes parents, Nodes incomplete) const;

  const Dataset& data_;
  double penalty_;
  // Centred, at most 1 in size, zero where missing, and padded.
  std::vector<std::vector<double>> columns_;
  std::vector<std::vector<double>> presence_;  // by node: 1 or 0 in each row, if it is incomplete
  std::vector<std::size_t> first_;             // where each variable's columns start
  std::vector<double> entropy_;                // infinite for numbers
  Correlations complete_;
  ScoreCache<double> cache_;
};

}  // namespace sepset
