// Weighted verdicts on the unshielded triples of a skeleton, and the legal graph that agrees with
// them best. Tests on a sample contradict each other, so some verdicts must often give way. The
// start is a weighted form of the elimination of Dor and Tarsi (1992), and a walk goes on from
// there.
//
// Cost: two tests for each triple; one orientation if the verdicts agree, and else a walk.
#pragma once

#include "sepset/equivalence/orientation.hpp"
#include "sepset/learn/search/problem.hpp"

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

/// Tests a and c given their separator without b and with it, and gives the log of the ratio of
/// the p-values, if both tests can be made. It is positive where they speak for a triplex.
std::optional<double> triplex_lead(const Problem& problem, Node a, Node b, Node c,
                                   const NodeSet& separator);

/// A triplex if the lead is positive. The weight is log(1 + |lead|).
Verdict verdict_by_lead(Node a, Node b, Node c, double lead);

/// The verdict on each unshielded triple by its lead given S_AC.
Verdicts weigh_triples(const Problem& problem, const Adjacencies& found);

/// The given verdicts on each unshielded triple, all of one weight.
Verdicts list_verdicts(const Graph& skeleton, const TriplexVerdict& is_triplex);

/// The verdicts on triples of the graph that it goes against, the weightiest first.
Verdicts overruled_by(const Graph& graph, const Verdicts& verdicts);

/// A member of the class with exactly these adjacencies and verdicts that obeys the knowledge. If
/// there is any without knowledge, it is found.
std::optional<Graph> exact_member(const Problem& problem, const Graph& skeleton,
                                  const TriplexVerdict& is_triplex);

/// A member of the class that obeys the knowledge: the exact one if it is found. Otherwise a greedy
/// order gives a DAG, and a walk lowers the weight that it overrules. It has the skeleton's
/// adjacencies, except where the knowledge leaves an edge no legal type. `unlisted` answers for
/// triples that have no verdict, and for discriminating paths.
Graph closest_member(const Problem& problem, const Graph& skeleton, const Verdicts& verdicts,
                     const TriplexVerdict& unlisted);

}  // namespace sepset
