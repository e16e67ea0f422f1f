// The interface between the order search and evidence: how well parents explain a child, in units
// of log-likelihood, with the penalty for their number taken off. Higher is better.
#pragma once

#include <cmath>
#include <optional>

#include "sepset/base/random.hpp"
#include "sepset/graph/graph.hpp"
#include "sepset/graph/node_set.hpp"

namespace sepset {

/// How a search does best to use a score.
struct ScoreTraits {
  /// How many candidates for each child it can afford to keep trying.
  std::size_t breadth = SIZE_MAX;
  /// How much a score that differs between equivalent DAGs may gain just by turning edges round.
  /// An order that needs one edge more must win by this much.
  double bias = 0;
  /// A variable that has lost this much on its way through an order is not moved further.
  double deepest_fall = INFINITY;
  /// The rounds without a gain that end the search, if the DAG is sparse and so has few traps.
  std::optional<std::size_t> patience_if_sparse = {};
  /// Whether a gain takes a pass over the rows, so that threads do well to share the candidates.
  bool reads_rows = false;
};

/// Implementations are safe to call from many threads. Sets of parents are sorted.
class LocalScore {
 public:
  virtual ~LocalScore() = default;

  /// On the rows that have the child, the parents and `present`. Only scores on the same
  /// rows may be compared. NaN if the rows are too few.
  virtual double value(Node child, Nodes parents, Nodes present) const = 0;

  /// gains[i] is what adding candidates[i], which is no parent yet, does to the score, on the rows
  /// that have it.
  virtual void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const {
    const NodeSet old(parents.begin(), parents.end());
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      gains[i] = value(child, with(old, candidates[i]), {}) -
                 value(child, parents, candidates.subspan(i, 1));
    }
  }

  /// The same, except that a gain below zero may be any number below zero.
  virtual void positive_gains(Node child, Nodes parents, Nodes candidates,
                              std::span<double> result) const {
    gains(child, parents, candidates, result);
  }

  /// What `node` gains beside all parents but `parent`.
  struct Rival {
    Node parent;
    Node node;
    double gain;
  };

  /// For a score that finds this much faster than by `gains`, without each parent in turn: appends
  /// each parent as its own rival, and after it the candidates that would gain more than it does
  /// and more than nothing. Returns false, and appends nothing, otherwise.
  virtual bool rivals(Node /*child*/, Nodes /*parents*/, Nodes /*candidates*/,
                      std::vector<Rival>& /*found*/) const {
    return false;
  }

  virtual ScoreTraits traits() const { return {}; }

  /// The edges of a DAG, chosen by this score, that a closer look at the rows does not bear out.
  virtual std::vector<Pair> unconfirmed(const Graph& /*dag*/) const { return {}; }

  /// The evidence for one parent beside the others, without any cost for the prior odds of an edge.
  /// Infinite where the score's own cost already allows for the number of pairs.
  virtual double log_bayes_factor(Node /*child*/, Nodes /*others*/, Node /*parent*/) const {
    return INFINITY;
  }

  /// A cheaper score that mostly agrees with this one, if there is any. The order search does most
  /// of its work on that, and ends on this one.
  virtual const LocalScore* rough() const { return nullptr; }

  /// The share of the rows that have the variable.
  virtual double observed_share(Node /*v*/) const { return 1; }

  NodeSet incomplete_among(NodeSet nodes) const {
    std::erase_if(nodes, [&](Node v) { return observed_share(v) == 1; });
    return nodes;
  }

  double gain(Node child, Nodes parents, Node candidate) const {
    double result = 0;
    gains(child, parents, Nodes(&candidate, 1), std::span(&result, 1));
    return result;
  }
};

/// A hash of a child and its parents. Adding mix(parent) gives that of one more parent.
inline std::uint64_t parent_set_hash(Node child, Nodes parents) {
  std::uint64_t hash = mix(~static_cast<std::uint64_t>(child));
  for (const Node parent : parents) hash += mix(parent);
  return hash;
}

/// Added to that hash for the rows that have these variables.
inline std::uint64_t rows_hash(Nodes present) {
  std::uint64_t hash = 0;
  for (const Node v : present) hash += mix(std::uint64_t{1} << 40 | v);
  return hash;
}

}  // namespace sepset
