// Which work is too short to need a `Relay`, whose thread costs more than a small question does.
#pragma once

#include "sepset/api/graph_handle.hpp"

namespace sepset::api {

/// Whether work that is linear in the graph, once that is checked, takes milliseconds at most.
inline bool is_quick_to_search(const GraphHandle& graph) {
  constexpr std::size_t kMostChecked = 1'000'000;
  constexpr std::size_t kMostUnchecked = 200;
  return graph.size() <= (graph.is_checked() ? kMostChecked : kMostUnchecked);
}

/// The same for polynomial work.
inline bool is_small(const GraphHandle& graph) {
  constexpr std::size_t kMostSize = 200;
  return graph.size() <= kMostSize;
}

}  // namespace sepset::api
