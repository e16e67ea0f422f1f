// Looks up the edges from one node to others that come in rising order. Each look-up takes time
// logarithmic in the links that it passes, so it suits both a few among many and nearly all.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

class LinkFinder {
 public:
  LinkFinder(const Graph& graph, Node v) : rest_(graph.links(v)) {}

  std::optional<Ends> find(Node w) {
    std::size_t reach = 1;
    while (reach < rest_.size() && rest_[reach - 1].node < w) {
      rest_ = rest_.subspan(reach);
      reach *= 2;
    }
    const auto near = rest_.first(std::min(reach, rest_.size()));
    rest_ = rest_.subspan(std::ranges::lower_bound(near, w, {}, &Link::node) - near.begin());
    if (rest_.empty() || rest_[0].node != w) return std::nullopt;
    return rest_[0].ends;
  }

 private:
  std::span<const Link> rest_;
};

}  // namespace sepset
