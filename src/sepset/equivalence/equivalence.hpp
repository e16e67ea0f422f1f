// Whether two graphs, of any classes, have the same separations, and a witness where they do not.
//
//   triplexes  chain graphs: the same adjacencies and triplexes (Peña 2014); near linear
//   paths      MAGs: also no discriminating path that differs, by the criterion of Wienöbst,
//              Bannach and Liśkiewicz (2022); O(n³), and near linear on sparse graphs
//   sets       MAGs: the same reduced parametrizing sets (Hu and Evans 2020); O(n m²)
//   pairwise   any classes: each graph's pairwise statements hold in the other; O(n²) searches
//
// An ADMG or an ancestral graph is first turned into its MAG.
#pragma once

#include "sepset/equivalence/model.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

enum class EquivalenceMethod : std::uint8_t { triplexes, paths, sets, pairwise };

inline constexpr Vocabulary<EquivalenceMethod, 4> kEquivalenceMethods{
    "method", {"triplexes", "paths", "sets", "pairwise"}};

/// Past these sizes, the pairwise method throws unless it finds a witness in its first seconds.
inline constexpr Node kMostPairwiseChainNodes = 50'000;
inline constexpr Node kMostPairwiseMagNodes = 5'000;

struct Comparison {
  EquivalenceMethod method;
  /// A separation of one graph only. Without one, the answer is yes.
  std::optional<Statement> witness = {};
  bool holds_in_first = false;
};

/// By default, with the fastest method that applies. Throws if the nodes differ, or the named
/// method does not apply.
Comparison equivalent(const Model& g, const Model& h, std::optional<EquivalenceMethod> method = {},
                      const Context& context = {});

/// Whether every separation of h holds in g. A witness holds in h.
Comparison implies(const Model& g, const Model& h, const Context& context = {});

/// For two MAGs with the same adjacencies and unshielded colliders: the ends of a discriminating
/// path whose node is a collider in only one.
std::optional<Pair> differing_discriminating_path(const Graph& g, const Graph& h);

}  // namespace sepset
