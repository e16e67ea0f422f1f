// Discrete Bayesian networks: random ones on a given DAG, and forward sampling (Henrion 1988).
//
// Cost: a row takes time linear in the nodes, edges and levels.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/data/dataset.hpp"
#include "sepset/graph/graph.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

struct Network {
  static constexpr std::size_t kMostLevels = 10'000;             ///< Of one variable.
  static constexpr std::size_t kMostProbabilities = 50'000'000;  ///< Of all tables together.

  Graph graph;                                   ///< A DAG.
  std::vector<Node> file_order;                  ///< The variables in the order of declaration.
  std::vector<std::vector<std::string>> levels;  ///< By node.
  /// By node: one distribution over its levels after another, for each combination of the levels
  /// of graph.parents(node). The last parent changes fastest.
  std::vector<std::vector<double>> tables;
};

/// Gives each node a table of zeros. Throws past the limit on probabilities.
void allocate_tables(Network& network);

/// Throws unless random variables can have from `fewest` to `most` levels.
void require_levels(std::size_t fewest, std::size_t most);

/// s0, s1, ...
std::vector<std::string> numbered_levels(std::size_t count);

struct NetworkShape {
  std::size_t fewest_levels = 2;
  std::size_t most_levels = 2;
  /// Of the symmetric Dirichlet distribution of each row. Lower values give stronger dependence.
  double concentration = 1;
};

/// Levels are named s0, s1, ... Throws unless the graph is a DAG.
Network random_network(const Graph& dag, const NetworkShape& shape, Random& random);

class NetworkSampler {
 public:
  /// The network must outlive the sampler.
  explicit NetworkSampler(const Network& network);

  /// One row: each node's position among its levels. Valid until the next draw.
  std::span<const Level> draw(Random& random);

 private:
  const Network& network_;
  std::vector<Node> order_;
  std::vector<NodeSet> parents_;
  std::vector<Level> row_;
};

/// Rows in memory, with every column categorical.
Dataset sample(const Network& network, std::size_t rows, Random& random,
               const Context& context = {});

}  // namespace sepset
