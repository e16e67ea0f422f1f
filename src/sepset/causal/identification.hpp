// Whether the observed distribution determines P(Y | do(X)), in every model that a graph stands
// for. It tries in turn: no causal path, an adjustment set, a front door, and the ID algorithm. The
// last two need one ADMG that speaks for the whole graph:
//
//   DAG or ADMG       itself. Complete.
//   CPDAG             any member, since all have the same effect unless a possibly causal path
//                     starts with a line (Perković 2020). Complete, also with knowledge.
//   one chain graph   its arrows, with `<->` between all nodes that lines connect. Sound.
//   MAG               itself, with `<->` beside each arrow that is not visible. The projection of
//                     each of its DAGs is a subgraph of that. Sound.
//
// PAGs with circles, classes of chain graphs and time series have none, and get only the first two.
//
// Cost: that of the steps, each in its own header.
#pragma once

#include "sepset/causal/front_door.hpp"
#include "sepset/causal/id_algorithm.hpp"
#include "sepset/causal/instruments.hpp"
#include "sepset/causal/reading.hpp"

namespace sepset {

enum class IdentifiedBy : std::uint8_t { no_causal_path, back_door, front_door, id_algorithm };
inline constexpr Vocabulary<IdentifiedBy, 4> kIdentifiedBy{
    "method", {"no causal path", "back door", "front door", "ID algorithm"}};

struct EffectIdentification {
  /// Absent if the effect was not shown to be identified.
  std::optional<IdentifiedBy> method;
  /// Also absent if it would pass its limits.
  std::optional<EffectFormula> formula;
  NodeSet mediators;   ///< Of a front door.
  NodeSet covariates;  ///< The adjustment set, or the covariates of a front door.

  /// Whether two models are known to agree on the observed distribution and differ in the effect.
  bool is_ruled_out = false;
  /// A possibly causal path whose first edge may be no arrow, or may hide a common cause.
  Path unsettled;
  /// In the latent projection, if that rules the effect out.
  std::optional<Hedge> hedge;

  /// For one exposure that affects one outcome, in a DAG or ADMG.
  std::vector<Instrument> instruments;
};

/// Throws if the sets overlap, or if one is empty or has a latent node.
EffectIdentification identify_effect(const CausalGraph& graph, const NodeSet& x, const NodeSet& y);

}  // namespace sepset
