// The stage `retest`: `--` and `<->` edges from tests alone, for a statistical model that cannot
// score a component. The method is this project's own.
//
// For `A -> B <-> C <- D`, the best DAG on categories gives up one collider rather than pay for a
// further edge, which leaves thinning nothing to find. So tests judge each unshielded triple again
// (triplex_evidence.hpp), and the legal graph that agrees best with them replaces the DAG. If they
// show that the truth is no DAG, the edges that thinning had to keep for want of a legal graph go
// as well. If only thinning shows that, those go whose tests have much power. Any removed edge
// comes back if the new graph separates its ends by a set that the data reject.
//
// Cost: that of the evidence. Only if it or thinning speaks against the DAG, one search for the
// closest member, and one more for each round in which edges come back.
#pragma once

#include "sepset/learn/refine/thinning.hpp"

namespace sepset {

/// A member of the class. `thinned` is what `remove_while_legal` made of the DAG and its `extra`
/// edges, and is the answer unless it or the tests speak against the DAG.
Graph retest(const Problem& problem, const Graph& dag, std::vector<ExtraEdge> extra,
             const Graph& thinned);

}  // namespace sepset
