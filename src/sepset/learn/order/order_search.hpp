// A sparse DAG that covers the distribution, by iterated local search over orders: the best order
// score search of Andrews et al. (2023), with the restarts of Wienöbst et al. (2025).
//
// Each round draws orders that fit the best DAG so far, disturbs them in many places, and improves
// them in parallel. The nodes whose parents then differ fall into groups, and each group's new
// parents are kept if they score no worse and close no cycle. One round is thus many small
// restarts at once, and the number of rounds need not grow with the variables.
//
// Cost: one gain for each pair, a few times over, and then a bounded amount of work a variable.
#pragma once

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

Graph search_orders(const Problem& problem, const LocalScore& score);

/// The best parents that one order allows, or the nearest order that obeys the knowledge.
Graph dag_for_order(const Problem& problem, const LocalScore& score, Nodes order);

}  // namespace sepset
