// Removes the weak edges that so many pairs would give by chance.
//
// A score that charges each edge a fixed prior cost expects about one edge a variable. Among
// variables that depend on nothing, it then finds some by chance. So the cost is set again from the
// DAG itself. An edge is strong if its Bayes factor exceeds the number of all pairs. The other
// edges at a variable without a strong one must pass the procedure of Benjamini and Hochberg for
// e-values (Wang and Ramdas 2022): the k best of m candidate pairs stay if each has a Bayes factor
// of m / k. Pairs of two such variables, and pairs with one, are judged apart.
//
// Cost: one gain for each edge.
#pragma once

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

void remove_chance_edges(const Problem& problem, const LocalScore& score, Graph& dag);

}  // namespace sepset
