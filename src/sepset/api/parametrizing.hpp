// The parametrizing sets of a graph's observed nodes, and what is built from them: heads with their
// tails, and the standard imset. A chain graph is first replaced by an equivalent MAG.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/list.hpp"
#include "sepset/imsets/heads.hpp"
#include "sepset/imsets/imset.hpp"

namespace sepset::api {

struct HeadsOptions {
  std::size_t max_size = kAnySize;

  static const OptionTable<HeadsOptions>& table();
};

struct HeadAndTail {
  NodeSet head;
  NodeSet tail;
};

List<HeadAndTail> heads(const GraphHandle& graph, const HeadsOptions& options = {},
                        const Context& context = {});

struct SetsOptions {
  std::size_t max_size = kAnySize;
  bool reduced = false;  ///< Only those of two or three nodes with one or two edges in the MAG.

  static const OptionTable<SetsOptions>& table();
};

List<NodeSet> sets(const GraphHandle& graph, const SetsOptions& options = {},
                   const Context& context = {});

struct ImsetAnswer : Result {
  Names names;
  ImsetAnalysis imset;
  std::string reading;

  std::string text() const override;
  Json json() const override;
};

ImsetAnswer imset(const GraphHandle& graph, const NoOptions& options = {},
                  const Context& context = {});

}  // namespace sepset::api
