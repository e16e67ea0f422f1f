// Some models can fill their holes well only once they know the graph. So a DAG is searched, the
// model is fitted to it, and both steps are repeated: the structural EM of Friedman (1998).
//
// Cost: a few order searches, or nothing if the model needs no graph.
#pragma once

#include "sepset/stats/statistics.hpp"

namespace sepset {

void refit_to_own_graph(const Dataset& data, Statistics& statistics, double penalty,
                        const Context& context);

}  // namespace sepset
