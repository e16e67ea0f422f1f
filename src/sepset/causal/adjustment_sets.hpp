// Finding and listing adjustment sets.
//
// Among the ancestors of X, Y and the required nodes, a set is valid if it cuts X from Y in the
// moral graph of the back-door graph (van der Zander, Liśkiewicz and Textor 2019). That graph is
// kept at linear size, with one extra vertex for each district. Its minimal cuts are listed as in
// Takata (2010). The cut nearest to Y is the optimal set of Henckel, Perković and Maathuis (2022),
// and with hidden nodes that of Smucler, Sapienza and Rotnitzky (2022).
//
// Where `--` edges take part, a further node may open a path, so subsets are tried one by one. If
// there are too many, all nodes that such edges connect count as confounded, which is sound but may
// miss sets.
//
// Cost: linear for one set. From one listed set to the next, at most one search for each node.
#pragma once

#include <functional>

#include "sepset/causal/adjustment.hpp"

namespace sepset {

/// The limit on trying subsets one by one: their number, times the nodes and edges of the graph.
inline constexpr double kMostAdjustmentWork = 2e7;

struct OptimalSet {
  NodeSet nodes;
  /// Whether no valid set gives a smaller variance. With hidden causes there may be no such set.
  bool is_proven = false;
};

/// Nullopt if no valid set is found.
std::optional<OptimalSet> optimal_set(const Adjustment& adjustment);

/// Why `optimal_set` finds none: the fault of the set that comes nearest.
AdjustmentFault why_no_set(const Adjustment& adjustment);

using SetVisit = std::function<bool(const NodeSet&)>;

/// Visits each valid set of which no proper subset is valid, until a visit returns false.
void for_each_minimal_set(const Adjustment& adjustment, const SetVisit& visit);

/// The same for every valid set.
void for_each_valid_set(const Adjustment& adjustment, const SetVisit& visit);

/// Whether the list of the minimal sets, or of all, is known to miss none.
bool lists_every_set(const Adjustment& adjustment, bool only_minimal);

}  // namespace sepset
