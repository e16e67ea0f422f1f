#include "sepset/learn/search/moves.hpp"

#include "sepset/learn/search/tuning.hpp"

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

// Adds or removes the edge between the ends of a path of two or three edges, and retypes some of
// those.
void Moves::toggle_chord(const Graph& graph, Node v, Random& random,
                         std::vector<Change>& move) const {
  const int length = random.chance(0.75) ? 2 : 3;
  Node before = kNoNode;
  Node end = v;
  for (int step = 0; step < length; ++step) {
    Link link = random.pick(graph.links(end));
    if (link.node == before) link = random.pick(graph.links(end));
    if (link.node == before || link.node == v) return move.clear();
    if (random.chance(0.5)) move.push_back({end, link.node, other_type(link.ends, random)});
    before = std::exchange(end, link.node);
  }
  move.push_back(
      {v, end, graph.adjacent(v, end) ? std::nullopt : std::optional(random.pick(types_))});
}

// v - a - b becomes v - b - a.
void Moves::slide(const Graph& graph, Node v, Random& random, std::vector<Change>& move) const {
  const Link a = random.pick(graph.links(v));
  const Link b = random.pick(graph.links(a.node));
  if (b.node == v || graph.adjacent(v, b.node)) return;
  move = {{v, a.node, std::nullopt},
          {v, b.node, random.chance(0.5) ? a.ends : random.pick(types_)}};
  if (random.chance(0.5)) move.push_back({a.node, b.node, other_type(b.ends, random)});
}

void Moves::any(const Graph& graph, const Graph& earlier, Node v, Random& random,
                std::vector<Change>& move) const {
  move.clear();
  double choice = random.uniform();
  const auto falls_on = [&](double share) { return (choice -= share) < 0; };
  if (falls_on(tuning::kRestoringMoves) || graph.links(v).empty()) {
    if (earlier.links(v).empty()) return;
    const Node w = random.pick(earlier.links(v)).node;
    if (!graph.adjacent(v, w)) move.push_back({v, w, random.pick(types_)});
  } else if (falls_on(tuning::kRemovingMoves)) {
    move.push_back({v, random.pick(graph.links(v)).node, std::nullopt});
  } else if (falls_on(tuning::kSlidingMoves)) {
    slide(graph, v, random, move);
  } else if (falls_on(tuning::kChordMoves)) {
    toggle_chord(graph, v, random, move);
  } else {
    retyping(graph, v, random, move);
  }
}

std::vector<Node> random_patch(const Graph& graph, Node centre, std::size_t size, Random& random) {
  std::vector<Node> patch{centre};
  for (std::size_t tries = 0; patch.size() < size && tries < 8 * size; ++tries) {
    const auto links = graph.links(random.pick(patch));
    if (links.empty()) break;
    const Node v = random.pick(links).node;
    if (std::find(patch.begin(), patch.end(), v) == patch.end()) patch.push_back(v);
  }
  return patch;
}

}  // namespace sepset
