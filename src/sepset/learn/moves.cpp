#include "sepset/learn/moves.hpp"

namespace sepset {

Ends Moves::other_type(Ends current, Random& random) const {
  const Ends type = types_[random.below(types_.size() - 1)];
  return type == current ? types_.back() : type;
}

// One edge, or a trail of two or three.
void Moves::retyping(const Graph& graph, Node v, Random& random, std::vector<Change>& move) const {
  move.clear();
  if (graph.links(v).empty()) return;
  Node before = kNoNode;
  do {
    const Link link = random.pick(graph.links(v));
    if (link.node == before) return;
    move.push_back({v, link.node, other_type(link.ends, random)});
    before = std::exchange(v, link.node);
  } while (move.size() < 3 && random.chance(0.5));
}

}  // namespace sepset
