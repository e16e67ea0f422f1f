// Questions about separation in one graph: whether a set separates, and which set would.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"

namespace sepset::api {

struct SeparatedOptions {
  NameList x;
  NameList y;
  NameList given;

  static const OptionTable<SeparatedOptions>& table();
};

struct SeparatedAnswer : Result {
  explicit SeparatedAnswer(GraphHandle asked) : graph(std::move(asked)) {}

  GraphHandle graph;
  NodeSet x;
  NodeSet y;
  NodeSet given;  ///< With the nodes that the graph flags `selected`.
  bool separated = false;

  /// An open path of the graph, or of one that it stands for; empty if there is none. Each call
  /// searches again.
  Path path() const;

  std::string text() const override;
  Json json() const override;
  std::optional<bool> verdict() const override { return separated; }
};

SeparatedAnswer separated(const GraphHandle& graph, const SeparatedOptions& options,
                          const Context& context = {});

struct SeparatorOptions {
  std::string x;
  std::string y;
  NameList include;
  NameList exclude;

  static const OptionTable<SeparatorOptions>& table();
};

struct SeparatorAnswer : Result {
  SeparatorOptions asked;
  std::optional<NameList> given;  ///< A minimal separator among the observed nodes, if any.
  std::string reading;

  std::string text() const override;
  Json json() const override;
  std::optional<bool> verdict() const override { return given.has_value(); }
};

SeparatorAnswer separator(const GraphHandle& graph, const SeparatorOptions& options,
                          const Context& context = {});

}  // namespace sepset::api
