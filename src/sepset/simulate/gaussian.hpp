// Linear Gaussian models for a graph of any class: X = BX + e, where B follows the arrows (Peña
// 2014; Richardson and Spirtes 2002). Parameters that are not given are random.
//
// The errors e are a Markov field over the `--` edges, plus one shared term for each `<->` edge.
// Adding such a term at a node changes the inverse covariance only among the node and its
// undirected neighbours, which C3 makes a clique. So the zeros that the graph asks for remain, and
// a partial correlation vanishes exactly where the graph has a separation.
//
// Cost: a row is linear in the nodes, the edges, and the sparse Cholesky factor of the field.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/data/dataset.hpp"
#include "sepset/run/context.hpp"
#include "sepset/simulate/weights.hpp"

namespace sepset {

class GaussianModel {
 public:
  static constexpr Node kMostNodes = 1'000'000;
  static constexpr std::size_t kMostLinkedByLines = 10'000;  ///< Nodes in one `--` component.

  /// The graph must belong to one of the classes, as that of `read_model` does. The weight of an
  /// arrow is its coefficient, and that of a `<->` edge the covariance of the two errors.
  GaussianModel(const Graph& graph, Random& random, const EdgeWeights& weights = {});

  static bool takes_weight(Ends type) { return type == kArrow || type == kBidirected; }

  const Names& names() const { return names_; }

  /// Fills one row, by node.
  void draw(Random& random, std::span<double> row) const;

  /// The population's: full and by node, row after row. O(n^2 (n + m)).
  std::vector<double> covariance() const;

 private:
  // x[to] += weight * x[from]
  struct Term {
    Node from;
    Node to;
    double weight;
  };

  // A standard normal that enters two errors.
  struct SharedTerm {
    Node a;
    Node b;
    double at_a;
    double at_b;
  };

  void choose_field(const Graph& graph, Random& random);
  void choose_shared_terms(const Graph& graph, Random& random, const EdgeWeights& weights);
  void choose_arrows(const Graph& graph, Random& random, const EdgeWeights& weights);

  // The errors are linear in the standard normals that shock() gives in turn.
  template <class Shock>
  void fill_errors(Shock&& shock, std::span<double> row) const;

  Names names_;
  std::vector<Term> field_;    // back substitution with the factor of the field's precision
  std::vector<double> shock_;  // each node's deviation given the nodes before it in that order
  std::vector<double> scale_;  // from the field to each node's error
  std::vector<SharedTerm> shared_;
  std::vector<Term> arrows_;  // parents first
};

/// Rows in memory, with every column numeric.
Dataset sample(const GaussianModel& model, std::size_t rows, Random& random,
               const Context& context = {});

}  // namespace sepset
