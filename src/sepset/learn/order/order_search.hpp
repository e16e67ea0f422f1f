// A sparse DAG that covers the distribution, by iterated local search over orders.
//
// Each round draws orders that fit the best DAG so far, disturbs them in many places, and improves
// them in parallel. The nodes whose parents then differ fall into groups, and each group's new
// parents are kept if they score no worse and close no cycle. One round is thus many small
// restarts at once, and the number of rounds need not grow with the variables.
#pragma once

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

Graph search_orders(const Problem& problem, const LocalScore& score);

}  // namespace sepset
