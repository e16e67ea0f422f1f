// Products and sums of formulas, simplified by the rules of probability and by the separations of
// an ADMG, in the spirit of Tikka and Karvanen (2017). Each result equals what it replaces in every
// positive distribution that has those separations. It need not be the shortest that does.
//
// Cost: for each variable that is summed out, one search for each factor that depends on it.
#pragma once

#include "sepset/causal/formula.hpp"
#include "sepset/graph/graph.hpp"

namespace sepset {

/// Limits on the `formula_length` at each step, and on the factors, nodes and edges looked at.
inline constexpr std::size_t kMostFormulaLength = 5000;
inline constexpr std::size_t kMostFormulaWork = 200'000'000;

class FormulaAlgebra {
 public:
  /// Thrown past either limit.
  struct TooLong {};

  /// The graph must outlive this.
  explicit FormulaAlgebra(const Graph& admg);

  /// Cancels what it can, and puts the factors in a fixed order, effects before their causes.
  FormulaProduct simplified(FormulaProduct product);

  /// The product must depend on each of these variables.
  FormulaProduct summed(NodeSet over, FormulaProduct product);

 private:
  void spend(std::size_t work);
  FormulaFactor probability(NodeSet nodes, NodeSet given);
  bool cancel_one(FormulaProduct& product);
  bool sum_out(Node v, FormulaProduct& product);

  const Graph& graph_;
  std::size_t graph_size_;
  std::vector<Node> rank_;
  std::size_t work_ = 0;
};

}  // namespace sepset
