// The stage `refine`: a walk over the legal graphs of the class (search/walk.hpp) that lowers their
// penalized deviance (deviance.hpp). Meek's conjecture fails for chain
// graphs (Peña and Gómez-Olmedo 2016, Example 2), so a greedy search would not do.
//
// With many rows, any edge pays for itself as a patch for a misplaced one, and the walk buries its
// mistakes under extra edges. So each attempt first weighs the fit as if there were a few hundred
// rows, where only the strong edges survive, and brings in the rest of the rows in steps.
//
// All that is needless where the truth is a DAG. So a short walk first probes the places where the
// DAG looks wrong, and ends the stage if it gains no more than chance gives. The attempts visit
// every node: kept to such places, they take half the time, but miss one triplex in a hundred more.
// Where the best graph so far is a tangle of triangles, they take more rounds and more care, and
// with many rows there are more of them. The last rounds go only where the attempts disagree.
//
// Cost: a bounded number of moves for each variable, and one fit for each new component.
#pragma once

#include <functional>

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/scores/component_score.hpp"

namespace sepset {

/// Makes several attempts from the DAG and from what `thin` returns, which are members of the
/// class, and merges their best parts.
Graph refine(const Problem& problem, const ComponentScore& score, const Graph& dag,
             const std::function<Graph()>& thin);

}  // namespace sepset
