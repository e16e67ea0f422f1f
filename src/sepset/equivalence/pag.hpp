// Partial ancestral graphs: the marks that all MAGs of an equivalence class share, with a circle
// where they differ. The rules are R0-R10 of Zhang (2008), "On the completeness of orientation
// rules for causal discovery in the presence of latent confounders and selection bias". The same
// rules serve a known MAG and the verdicts of independence tests.
//
// Cost: polynomial; each round of R4, R9 and R10 makes one search for each circle. The rules look
// at up to 32 edges at a time (mark_table.hpp).
#pragma once

#include "sepset/equivalence/orientation.hpp"

namespace sepset {

/// The verdict is asked about unshielded triples a, b, c, and about the ends a and c of a path that
/// discriminates b. Both times it says whether b is a collider: outside the separator of a and c.
Graph orient_pag(const Graph& skeleton, const TriplexVerdict& is_collider);

/// Closes a PAG under the rules again, after knowledge has decided some of its circles. The new
/// marks are sound, but need not be all that follow.
Graph extend_marks(Graph pag, const TriplexVerdict& is_collider);

/// The verdicts of a MAG, which must outlive them.
TriplexVerdict colliders_of(const Graph& mag);

inline Graph pag_of(const Graph& mag) { return orient_pag(mag, colliders_of(mag)); }

/// A MAG with all of the graph's marks, by Zhang's Theorem 2. A legal PAG always has one, and it
/// has a `--` edge only where the PAG does.
std::optional<Graph> mag_of(const Graph& pag);

/// Why a graph is the PAG of no MAG, if it is not.
std::optional<std::string> why_not_pag(const Graph& graph);

}  // namespace sepset
