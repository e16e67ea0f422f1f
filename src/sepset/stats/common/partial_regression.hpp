// Regressions on some columns, from their correlations. O(k³) for k of those, and O(k²) for each
// column that is regressed on them.
#pragma once

#include "sepset/stats/common/correlations.hpp"

namespace sepset {

/// It keeps its memory from one fit to the next.
class PartialRegression {
 public:
  /// The correlations must outlive this.
  void fit(const Correlations& correlations, std::vector<Node> given);

  const std::vector<Node>& given() const { return given_; }
  std::size_t rank() const { return factor_.rank(); }

  /// The covariances of what the given columns leave of these.
  void partial(Nodes columns, Matrix& covariances) const;
  std::vector<double> slopes(Node column) const;

 private:
  const Correlations* correlations_ = nullptr;
  std::vector<Node> given_;
  Cholesky factor_;
};

}  // namespace sepset
