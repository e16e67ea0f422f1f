// The size of an effect, from a table and a graph.
#pragma once

#include "sepset/api/learning.hpp"
#include "sepset/effects/effect.hpp"

namespace sepset::api {

struct EffectOptions : GivenOptions {
  /// Without an exposure and an outcome, the graph's flags give them, and its `adjusted` nodes are
  /// in every set.
  EffectQuestion question;
  std::size_t replicates = 0;
  /// How the bootstrap learns. Without a `family`, it takes the graph's class.
  LearningOptions learning;
  std::optional<GraphClass> family;

  static const OptionTable<EffectOptions>& table();
};

struct EffectAnswer : Result {
  EffectStudy study;

  std::string text() const override;
  Json json() const override;
  std::optional<bool> verdict() const override { return study.is_identified(); }
};

EffectAnswer effect(const DataHandle& data, const GraphHandle& graph,
                    const EffectOptions& options = {}, const Context& context = {});

}  // namespace sepset::api
