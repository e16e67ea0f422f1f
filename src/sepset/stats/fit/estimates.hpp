// The parameters of a fitted Gaussian model X = BX + e, with standard errors from the expected
// Fisher information.
//
// The information has one block for each component. Within a block, B and Cov(e) are orthogonal
// only if no member is an ancestor of a parent, as in a chain graph; the whole block is inverted.
// The error variance at a `--` edge is a function of the free entries, and takes the delta method.
//
// Cost: O(n (n + m)) for the implied covariances, and O(k³) for a component of k parameters.
#pragma once

#include "sepset/base/words.hpp"
#include "sepset/stats/fit/component_fit.hpp"

namespace sepset {

enum class EstimateKind : std::uint8_t {
  coefficient,  ///< Of an arrow.
  covariance,   ///< Of the errors at a `<->` edge.
  precision,    ///< In the inverse of a block of Cov(e): at a `--` edge, or on the diagonal.
  variance,     ///< Of a node's error.
};

inline constexpr Vocabulary<EstimateKind, 4> kEstimateKinds{
    "kind", {"coefficient", "covariance", "precision", "variance"}};

struct Estimate {
  EstimateKind kind;
  Edge edge;  ///< Canonical. For a diagonal entry, both ends are its node.
  double value;
  double standard_error;      ///< NaN where the information is singular.
  double standardised = NAN;  ///< The value, were each column scaled to variance 1.
  /// Of the errors at a `<->` edge; at a `--` edge, given the others that such edges connect.
  std::optional<double> correlation = {};
};

struct FittedComponent {
  NodeSet members;
  std::vector<ComponentFit::Coefficient> coefficients;
  Matrix error_covariance;
};

/// Sorted by kind and edge. The components must cover the graph.
std::vector<Estimate> estimates_with_errors(const Graph& graph,
                                            std::span<const FittedComponent> parts,
                                            std::size_t rows, const Context& context);

}  // namespace sepset
