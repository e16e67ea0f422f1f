// Formulas in the probabilities of the observed variables: products and ratios of conditional
// probabilities and of sums of such products. A sum binds its variables, so one of them may also
// stand outside it for another value. It is then written with a prime.
#pragma once

#include "sepset/graph/names.hpp"

namespace sepset {

struct FormulaFactor;
using FormulaProduct = std::vector<FormulaFactor>;

/// P(nodes | context), or if it has terms, the sum of their product over the values of `nodes`.
struct FormulaFactor {
  NodeSet nodes;
  NodeSet context = {};  ///< For a sum, the other variables on which it depends.
  FormulaProduct terms = {};
  bool divides = false;

  bool is_sum() const { return !terms.empty(); }
  bool depends_on(Node v) const {
    return contains(context, v) || (!is_sum() && contains(nodes, v));
  }
  bool operator==(const FormulaFactor&) const = default;
};

FormulaFactor formula_sum(NodeSet over, FormulaProduct terms);

/// The variables on which the product depends.
NodeSet free_variables(const FormulaProduct& product);

/// How many times a variable is written.
std::size_t formula_length(const FormulaProduct& product);

/// P(outcomes | do(exposures)) = product.
struct EffectFormula {
  Names names;
  NodeSet exposures;
  NodeSet outcomes;
  FormulaProduct product;

  /// "P(Y | do(X)) = sum_{Z} P(Y | X, Z) P(Z)". A sum reaches to the end of the square brackets
  /// that it stands in. A name with other signs than letters, digits and `_.:` is in double quotes.
  std::string text() const;
  std::string latex() const;
};

}  // namespace sepset
