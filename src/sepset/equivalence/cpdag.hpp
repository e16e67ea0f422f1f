// The CPDAG of a DAG, and whether a graph is a CPDAG, by the rule of Chickering (1995).
//
// Let x be the last parent of y in a topological order. The arrow between them is reversible if y
// has no other parents but those of x, among them all that are compelled. Then y joins the
// component of `--` edges that x is in.
//
// Cost: near linear.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

Graph cpdag_of(const Graph& dag);

/// Takes any graph, also an illegal one. `turns` are its `cardinality_turns`, which direct a CPDAG
/// as one of its DAGs.
bool is_cpdag(const Graph& graph, Nodes turns);

}  // namespace sepset
