// What to adjust for: the sets that give an effect without bias, or whether one set does.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/list.hpp"
#include "sepset/causal/adjustment.hpp"

namespace sepset::api {

enum class AdjustKind : std::uint8_t { minimal, optimal, all };
inline constexpr Vocabulary<AdjustKind, 3> kAdjustKinds{"kind", {"minimal", "optimal", "all"}};

/// How many sets an answer holds if there is no limit. `adjustment_sets` has no such bound.
inline constexpr std::size_t kMostKeptSets = 10'000;

struct AdjustOptions {
  NameList x = {};  ///< By default the nodes flagged `exposure`.
  NameList y = {};  ///< By default the nodes flagged `outcome`.
  /// A set to check, in place of a search.
  std::optional<NameList> given = {};
  std::optional<AdjustKind> kind = {};  ///< By default `minimal`.
  bool direct = false;
  NameList include = {};  ///< These add to the nodes flagged `adjusted`.
  NameList exclude = {};
  std::optional<std::size_t> limit = {};

  static const OptionTable<AdjustOptions>& table();
};

struct AdjustAnswer : Result {
  explicit AdjustAnswer(GraphHandle asked) : graph(std::move(asked)) {}

  GraphHandle graph;
  AdjustmentQuery query;
  AdjustKind kind = AdjustKind::minimal;
  bool may_have_effect = false;

  std::optional<NodeSet> given;  ///< The set that was checked, with the included nodes.
  std::vector<NodeSet> sets;     ///< Those that were found, the smallest first.
  bool has_more = false;         ///< Whether the limit cut the list short.
  bool may_miss_sets = false;    ///< Whether `--` edges were taken as confounding.
  bool is_proven_optimal = false;
  /// Why the given set is not valid, or why there is no set.
  std::optional<AdjustmentFault> fault;

  /// The graph, flagged with the exposure, the outcome and the given or first set.
  GraphHandle marked_graph() const;
  /// The last lines of the text: what the answer assumes, and how the graph was read.
  std::string remarks() const;

  std::string text() const override;
  Json json() const override;
  std::optional<bool> verdict() const override { return !fault; }
};

AdjustAnswer adjust(const GraphHandle& graph, const AdjustOptions& options = {},
                    const Context& context = {});

/// The same sets, as they are found.
List<NodeSet> adjustment_sets(const GraphHandle& graph, const AdjustOptions& options = {},
                              const Context& context = {});

}  // namespace sepset::api
