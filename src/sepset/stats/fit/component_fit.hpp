// Gaussian maximum likelihood for one component of a graph: nodes joined by `--` and `<->` edges.
//
// The model is X = BX + e. Within a component of `--` edges, the inverse of that block of Cov(e) is
// zero at non-adjacent pairs; between two such blocks, Cov(e) is zero except at `<->` edges. The
// likelihood of a MAMP chain graph or an ancestral graph is a product over its components. Each is
// fitted by alternating generalized least squares for B with a Fisher-scoring step for Cov(e),
// halved until it improves. Both steps raise the likelihood, also when a parent is in the
// component.
//
// Cost: O(m³ + e³) an iteration, for m nodes with e edges; a few iterations usually suffice.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/graph/graph.hpp"
#include "sepset/stats/common/correlations.hpp"

#include <map>

namespace sepset {

/// Keeps its memory from one fit to the next. All values are on the scale of the correlations.
class ComponentFit {
 public:
  struct Coefficient {
    std::size_t child;  ///< A position among the members.
    Node parent;
    double value;
  };

  /// For an arrow, by its parent and child: columns of the correlations that enter beside the
  /// parent, such as the terms of a curve.
  using FurtherRegressors = std::map<std::pair<Node, Node>, std::vector<Node>>;

  /// Stops once an iteration lowers the discrepancy by less than `tolerance`. Returns whether that
  /// happened within `iterations`. An infinite tolerance asks only for the discrepancy of some
  /// consistent estimate, which is mostly the start.
  bool fit(const Correlations& correlations, const Graph& graph, Nodes members, double tolerance,
           int iterations, const FurtherRegressors& further = {});
  /// After a `fit` of several nodes: the same from a random start, which may reach another maximum.
  bool refit(Random& random, double tolerance, int iterations);

  /// log det Cov(e) + tr(Cov(e)⁻¹ R) - m, where R is the covariance of the residuals. Times the
  /// rows, it is -2 log-likelihood up to a constant. Infinite if R is singular, except that a
  /// single node's variance is held at kDetermined.
  double discrepancy() const { return discrepancy_; }
  const std::vector<Coefficient>& coefficients() const { return coefficients_; }
  /// Cov(e), by position among the members.
  const Matrix& error_covariance() const { return omega_; }

 private:
  // A free entry of a block's inverse, or the covariance at a `<->` edge.
  struct Entry {
    std::size_t i;
    std::size_t j;
    bool in_inverse;
  };

  void read_structure(const Graph& graph, const FurtherRegressors& further);
  void regress_each();
  void regress();
  void update_residuals();
  bool start();
  bool starts_consistently() const;
  bool iterate(double tolerance, int iterations);
  double evaluate(const std::vector<double>& values);
  double scoring_step();

  const Correlations* correlations_ = nullptr;
  Nodes members_;
  std::vector<Coefficient> coefficients_;
  std::vector<Entry> entries_;  // the diagonal comes first
  std::vector<double> values_;
  std::vector<double> step_;
  std::vector<double> trial_;
  std::vector<std::uint8_t> has_line_;
  bool any_line_ = false;
  bool any_spouse_ = false;
  bool only_starts_ = false;
  double discrepancy_ = 0;
  double log_determinant_ = 0;
  Matrix residuals_;  // R
  Matrix blocks_;     // Cov(e) without the entries of `<->` edges
  Matrix omega_;
  Matrix weights_;  // its inverse
  Matrix work_;
  Matrix weighted_;
  Matrix gram_;

  Cholesky factor_;
};

}  // namespace sepset
