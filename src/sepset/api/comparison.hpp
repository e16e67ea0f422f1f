// Questions about two graphs: whether they have the same separations, whether one has all those of
// the other, and how close a learned graph comes to the true one.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"
#include "sepset/causal/distances.hpp"
#include "sepset/equivalence/compare.hpp"
#include "sepset/equivalence/equivalence.hpp"

namespace sepset::api {

struct EquivalentOptions {
  std::optional<EquivalenceMethod> method;  ///< By default, the fastest that applies.

  static const OptionTable<EquivalentOptions>& table();
};

struct EquivalenceAnswer : Result {
  bool one_way = false;  ///< It answers `implies`.
  Names names;           ///< Of the observed nodes.
  Comparison comparison{};
  std::array<std::string, 2> readings;

  std::string text() const override;
  Json json() const override;
  std::optional<bool> verdict() const override { return !comparison.witness; }
};

EquivalenceAnswer equivalent(const GraphHandle& g, const GraphHandle& h,
                             const EquivalentOptions& options = {}, const Context& context = {});

/// Whether every separation of h holds in g.
EquivalenceAnswer implies(const GraphHandle& g, const GraphHandle& h, const NoOptions& options = {},
                          const Context& context = {});

struct CompareOptions {
  /// By default, that of the learned graph's header if the truth fits it, or else the truth's own.
  std::optional<GraphClass> graph_class;
  bool raw = false;     ///< Take both graphs as they are written.
  bool shared = false;  ///< Score only the nodes that both have, and the edges among them.
  /// The distances to compute, whatever they cost. By default, those within `kMostUnaskedAidWork`.
  std::optional<std::vector<AidKind>> aid;

  static const OptionTable<CompareOptions>& table();
};

/// The sets that a distance checks, times the nodes and edges of the larger graph.
inline constexpr double kMostUnaskedAidWork = 2e8;

struct AidScores {
  /// By `AidKind`. Absent if it was not computed.
  std::array<std::optional<std::size_t>, 3> mistakes;
  bool against_cpdag = false;  ///< The truth was a CPDAG, or was reduced to one.
  bool is_cut_short = false;   ///< Some distance was left out for its cost.
};

struct CompareAnswer : Result {
  Accuracy accuracy;
  /// The two graphs as they were scored.
  Diagram truth;
  Diagram learned;
  /// The class within which the truth was reduced, and how it was read. Absent with `raw`.
  std::optional<GraphClass> graph_class;
  std::string reading;
  /// With `shared`, the nodes of the truth and of the learned graph that were not scored.
  std::optional<std::array<NameList, 2>> left_out;
  /// Present if both graphs are DAGs or CPDAGs on the same nodes.
  std::optional<AidScores> aid;

  std::string text() const override;
  Json json() const override;
};

/// Reduces the truth to its essential graph first, so that a perfect learner scores perfectly. The
/// learned graph loses its assumed marks. For `aid`, a true DAG is reduced only if the learned
/// graph is a CPDAG.
CompareAnswer compare(const GraphHandle& truth, const GraphHandle& learned,
                      const CompareOptions& options = {}, const Context& context = {});

struct AidOptions {
  AidKind kind = AidKind::parent;

  static const OptionTable<AidOptions>& table();
};

/// One distance alone, between two DAGs or CPDAGs as they are written.
std::size_t aid(const GraphHandle& truth, const GraphHandle& learned, const AidOptions& options,
                const Context& context = {});

}  // namespace sepset::api
