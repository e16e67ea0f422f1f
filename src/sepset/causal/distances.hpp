// The adjustment identification distances of Henckel, Würtzen and Weichwald (2024), between DAGs
// and CPDAGs. For each ordered pair X, Y, the learned graph gives one of three pieces of advice: X
// has no effect on Y; the effect is not identified; or adjust for a certain set. A distance counts
// the pairs whose advice is wrong in the true graph.
//
// Where a CPDAG identifies an effect, a set is valid in all its DAGs or in none, so sets are
// checked in one of them. Each search checks 64 sets at once, one in each bit of a word, which is
// why it is no rule for reachability.hpp.
//
// Cost: O(n + m) for each set. `parent` and `ancestor` have one set for each X, and `optimal` one
// for each X and descendant Y.
#pragma once

#include "sepset/base/words.hpp"
#include "sepset/graph/graph.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

/// The set that is advised: the parents of X, its ancestors, or the optimal set for X and Y.
enum class AidKind : std::uint8_t { parent, ancestor, optimal };
inline constexpr Vocabulary<AidKind, 3> kAidKinds{"distance", {"parent", "ancestor", "optimal"}};

struct DagOrCpdag {
  Graph graph;
  Graph member;  ///< One of its DAGs.
};

/// What `essential_of` gives for a DAG, by the labelling of Chickering (1995). It is about linear,
/// where the general rules would take longer on a dense graph than the distances do.
Graph cpdag_of_dag(const Graph& dag);

/// Nothing if the graph is neither.
std::optional<DagOrCpdag> as_dag_or_cpdag(const Graph& graph);

/// The number of sets that the distance checks at most. O(n (n + m)) for `optimal`.
std::size_t aid_set_count(const DagOrCpdag& learned, AidKind kind);

/// The number of mistakes, of n (n - 1). The graphs must have the same nodes.
std::size_t aid_mistakes(const DagOrCpdag& truth, const DagOrCpdag& learned, AidKind kind,
                         const Context& context = {});

}  // namespace sepset
