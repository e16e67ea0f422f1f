// Removing the edges that only a DAG needs.
//
// Where the truth has `--` or `<->` edges, a DAG that covers it has extra edges, and in a sparse
// one they lie in triangles. For each such edge this looks for a separator among the nodes adjacent
// to one end, and those that form a collider with that end through a member of the set. It goes by
// size, and takes the set with the largest p-value at the first size that has one. The sets
// are a part of those in Table 1 of Peña and Gómez-Olmedo (2016).
//
// Cost: a bounded number of tests for each edge in a triangle.
#pragma once

#include "sepset/learn/search/verdicts.hpp"

namespace sepset {

struct ThinningRules {
  /// For each edge. If the test never errs, every edge is tried instead, with any number of sets,
  /// and for MAGs with Possible-D-SEP.
  std::size_t most_tests = 0;
  /// Further evidence that a separator needs, if any. It is asked first, as scores are quicker.
  std::function<bool(Node a, Node b, Nodes given)> confirms = {};
};

struct ExtraEdge {
  Node a;
  Node b;
  NodeSet given;
  float log_p;
};

/// The best set that the rules find for a pair, which need not be adjacent.
std::optional<ExtraEdge> find_separator(const Problem& problem, const Graph& dag,
                                        const ThinningRules& rules, Node a, Node b);

/// The most convincing first.
std::vector<ExtraEdge> find_extra_edges(const Problem& problem, const Graph& dag,
                                        const ThinningRules& rules);

/// The DAG's adjacencies without those edges.
Graph thinned_skeleton(const Graph& dag, std::span<const ExtraEdge> extra);

/// The verdict of a pair's separator where an edge went, and else that of the parents of its later
/// node.
TriplexVerdict thinned_verdicts(const Graph& dag, std::span<const ExtraEdge> extra);

/// A member of the class without as many of the edges as a legal graph with exactly those verdicts
/// allows. Among edges near each other, the least convincing is put back first. One lucky test can
/// part a true edge, so the other independences that a removal brings must pass their tests too.
Graph remove_while_legal(const Problem& problem, const Graph& dag,
                         std::span<const ExtraEdge> extra);

}  // namespace sepset
