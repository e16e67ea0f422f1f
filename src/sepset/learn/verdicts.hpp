// Weighted verdicts on the unshielded triples of a skeleton, and the legal graph that honours them
// best. Tests on a sample contradict each other, so some verdicts must often give way.
#pragma once

#include "sepset/equivalence/orientation.hpp"
#include "sepset/learn/problem.hpp"

namespace sepset {

/// On the unshielded triple a, b, c.
struct Verdict {
  Node a;
  Node b;
  Node c;
  bool triplex;
  double weight;  ///< Positive. The cost of overruling it.
};

/// Sorted by b, then a, then c, with a < c.
using Verdicts = std::vector<Verdict>;

/// Tests a and c given S_AC with b and without it. The triple is a triplex if the p-value is larger
/// without, and the weight is log(1 + |the log of their ratio|).
Verdicts weigh_triples(const Problem& problem, const Adjacencies& found);

/// The given verdicts on each unshielded triple, all of one weight.
Verdicts list_verdicts(const Graph& skeleton, const TriplexVerdict& is_triplex);

/// The verdicts that a graph with the same adjacencies goes against, the weightiest first.
Verdicts overruled_by(const Graph& graph, const Verdicts& verdicts);

/// A member of the class with the skeleton's adjacencies. It honours all verdicts if any member
/// does. Otherwise a greedy order gives a DAG, and a walk lowers the weight that it overrules.
Graph honour(const Problem& problem, const Graph& skeleton, const Verdicts& verdicts);

}  // namespace sepset
