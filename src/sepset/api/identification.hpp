// Whether a graph lets an effect be computed from observed data, and by what formula.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"
#include "sepset/causal/identification.hpp"

namespace sepset::api {

struct IdentifyOptions {
  NameList x;  ///< By default, the nodes flagged `exposure`.
  NameList y;  ///< By default, the nodes flagged `outcome`.

  static const OptionTable<IdentifyOptions>& table();
};

struct IdentifyAnswer : Result {
  explicit IdentifyAnswer(GraphHandle asked) : graph(std::move(asked)) {}

  GraphHandle graph;
  NodeSet x;
  NodeSet y;
  EffectIdentification found;

  /// Why there is no formula, as a phrase; empty if there is one.
  std::string reason() const;

  std::string text() const override;
  Json json() const override;
  std::optional<bool> verdict() const override { return found.method.has_value(); }
};

IdentifyAnswer identify(const GraphHandle& graph, const IdentifyOptions& options = {},
                        const Context& context = {});

}  // namespace sepset::api
