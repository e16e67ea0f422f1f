// Nodes are dense integers, and a set of them is a sorted vector.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sepset/run/cancellation.hpp"

namespace sepset {

using Node = std::int32_t;
using NodeSet = std::vector<Node>;
using Nodes = std::span<const Node>;

inline constexpr Node kNoNode = -1;

inline NodeSet to_set(std::vector<Node> nodes) {
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

inline NodeSet all_nodes(Node count) {
  NodeSet nodes(count);
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

inline bool contains(Nodes set, Node node) {
  return std::binary_search(set.begin(), set.end(), node);
}

inline NodeSet with(NodeSet set, Node node) {
  const auto place = std::lower_bound(set.begin(), set.end(), node);
  if (place == set.end() || *place != node) set.insert(place, node);
  return set;
}

inline NodeSet without(NodeSet set, Node node) {
  std::erase(set, node);
  return set;
}

inline NodeSet unite(Nodes a, Nodes b) {
  NodeSet set;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(set));
  return set;
}

inline NodeSet intersect(Nodes a, Nodes b) {
  NodeSet set;
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(set));
  return set;
}

inline NodeSet subtract(Nodes a, Nodes b) {
  NodeSet set;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(set));
  return set;
}

/// Calls visit(subset) for each subset of `size` items, in lexicographic order of their positions,
/// until one returns true. Returns whether one did.
template <class Visit>
bool any_subset(Nodes items, std::size_t size, Visit&& visit) {
  if (size > items.size()) return false;
  std::vector<std::size_t> at(size);
  std::iota(at.begin(), at.end(), 0);
  std::vector<Node> subset(size);
  while (true) {
    throw_if_cancelled();
    for (std::size_t i = 0; i < size; ++i) subset[i] = items[at[i]];
    if (visit(subset)) return true;
    std::size_t i = size;
    while (i > 0 && at[i - 1] == items.size() - size + i - 1) --i;
    if (i == 0) return false;
    ++at[i - 1];
    for (; i < size; ++i) at[i] = at[i - 1] + 1;
  }
}

/// A set of nodes with constant-time insertion, lookup and clearing, for repeated searches.
class Marker {
 public:
  explicit Marker(std::size_t count) : stamps_(count, 0) {}

  bool has(Node node) const { return stamps_[node] == now_; }

  /// Returns whether the node is new.
  bool add(Node node) {
    if (has(node)) return false;
    stamps_[node] = now_;
    return true;
  }

  void clear() {
    if (++now_ != 0) return;
    std::fill(stamps_.begin(), stamps_.end(), 0);
    now_ = 1;
  }

 private:
  std::vector<std::uint32_t> stamps_;
  std::uint32_t now_ = 1;
};

}  // namespace sepset
