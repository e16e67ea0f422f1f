// The default learner. It finds a sparse DAG that covers the distribution (order_search.hpp),
// removes the edges that only a DAG needs (thinning.hpp), and for numbers goes on to walk over the
// legal graphs of the class (gaussian_walk.hpp). It returns a member of the class.
#pragma once

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset {

Graph learn_by_order(const Problem& problem, const Statistics& statistics, double penalty);

/// For a test alone, such as an oracle. The score is the number of edges.
Graph learn_by_order(const Problem& problem);

}  // namespace sepset
