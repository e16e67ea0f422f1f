// Learns the undirected graph in which two variables are joined if they are dependent given all
// others: a Markov network, or for Gaussian data a concentration graph (Dempster 1972).
//
// Each variable's neighbours are grown and shrunk, as in IAMB (Tsamardinos, Aliferis and Statnikov
// 2003), but in one graph, so that both ends agree. In each round the score proposes a further
// neighbour for each variable. An edge is tested given the other neighbours of each end, and the
// weakest go until the rest pass the rule of Benjamini and Hochberg (1995).
//
// Cost: about as many rounds as a variable has neighbours, each with one pass over all pairs.
#pragma once

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

/// The share of false edges that is aimed at is this many times the level of the problem.
inline constexpr double kFalseShareOverLevel = 5;

/// A graph of `--` edges. The knowledge may require and forbid adjacencies.
Graph learn_undirected(const Problem& problem, const LocalScore& score);

}  // namespace sepset
