#include "sepset/equivalence/chordal.hpp"

#include <deque>
#include <set>

#include "sepset/graph/link_finder.hpp"
#include "sepset/graph/retyped.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// Nodes in the order of their scores, which start at 0 and rise to at most the number of nodes.
class RisingScores {
 public:
  explicit RisingScores(Node count)
      : sorted_(all_nodes(count)), places_(sorted_), scores_(count), ends_(count + 1, count) {}

  // The node changes places with the last of those that have its score.
  void raise(Node v) {
    Node& end = ends_[scores_[v]++];
    end = std::min(end, static_cast<Node>(sorted_.size())) - 1;
    const Node other = sorted_[end];
    std::swap(sorted_[places_[v]], sorted_[end]);
    std::swap(places_[v], places_[other]);
  }

  Node take_highest() {
    const Node v = sorted_.back();
    sorted_.pop_back();
    return v;
  }

 private:
  std::vector<Node> sorted_;
  std::vector<Node> places_;
  std::vector<Node> scores_;
  std::vector<Node> ends_;  // by score, the place from which on all have a higher one
};

// The neighbour of v with the last turn among those that pass, or kNoNode.
template <class Test>
Node last_neighbour(const Graph& graph, Node v, Nodes turns, Test&& passes) {
  Node last = kNoNode;
  for (const auto& [w, ends] : graph.links(v)) {
    if (ends == kLine && passes(w) && (last == kNoNode || turns[w] > turns[last])) last = w;
  }
  return last;
}

// Whether, as in a CPDAG, the earlier neighbours of each node are a clique, and neighbours have the
// same parents and spouses.
bool is_perfect_order(const Graph& graph, Nodes turns) {
  const auto is_head = [](const Link& link) { return link.ends != kLine && link.ends != kArrow; };
  std::vector<std::ptrdiff_t> heads(graph.size());
  for (Node v = 0; v < graph.size(); ++v) heads[v] = std::ranges::count_if(graph.links(v), is_head);
  for (Node v = 0; v < graph.size(); ++v) {
    throw_if_cancelled();
    const Node last = last_neighbour(graph, v, turns, [&](Node w) { return turns[w] < turns[v]; });
    if (last == kNoNode) continue;
    if (heads[v] != heads[last]) return false;
    LinkFinder of_last(graph, last);
    for (const Link& link : graph.links(v)) {
      const bool is_earlier = link.ends == kLine && turns[link.node] < turns[last];
      if ((is_earlier || is_head(link)) && of_last.find(link.node) != link.ends) return false;
    }
  }
  return true;
}

// Each node's turn in the elimination, or kNoNode for those that it cannot remove.
std::vector<Node> eliminate(const Graph& graph) {
  std::vector<Node> turn(graph.size(), kNoNode);
  const auto is_left = [&](Node v) { return turn[v] == kNoNode; };
  // In a perfect order, the last of the neighbours speaks for them all.
  const std::vector<Node> order = cardinality_turns(graph);
  const bool is_perfect = is_perfect_order(graph, order);
  const auto can_be_last = [&](Node v) {
    const auto links = graph.links(v);
    const Node last = is_perfect ? last_neighbour(graph, v, order, is_left) : kNoNode;
    for (const Link& link : links) {
      if (!is_left(link.node)) continue;
      if (link.ends == kArrow) return false;
      if (link.ends != kLine || (is_perfect && link.node != last)) continue;
      throw_if_cancelled();
      LinkFinder of_neighbour(graph, link.node);
      for (const Link& other : links) {
        if (is_left(other.node) && other.node != link.node && !of_neighbour.find(other.node))
          return false;
      }
    }
    return true;
  };
  std::deque<Node> pending;
  for (Node v = graph.size(); v-- > 0;) pending.push_back(v);
  std::vector<bool> waiting(graph.size(), true);
  for (Node count = 0; !pending.empty(); pending.pop_front()) {
    const Node v = pending.front();
    waiting[v] = false;
    if (!can_be_last(v)) continue;
    turn[v] = count++;
    for (const Link& link : graph.links(v)) {
      if (turn[link.node] != kNoNode || waiting[link.node]) continue;
      waiting[link.node] = true;
      pending.push_back(link.node);
    }
  }
  return turn;
}

}  // namespace

std::vector<Node> cardinality_turns(const Graph& graph) {
  // A node scores one for each visited neighbour, and one once all its parents are visited.
  RisingScores scores(graph.size());
  std::vector<std::ptrdiff_t> parents_left(graph.size());
  for (Node v = graph.size(); v-- > 0;) {
    parents_left[v] = std::ranges::count_if(graph.links(v), kToParents);
    if (parents_left[v] == 0) scores.raise(v);
  }
  std::vector<Node> turns(graph.size(), kNoNode);
  for (Node turn = 0; turn < graph.size(); ++turn) {
    throw_if_cancelled();
    const Node v = scores.take_highest();
    turns[v] = turn;
    for (const auto& [w, ends] : graph.links(v)) {
      if (turns[w] == kNoNode && (ends == kLine || (ends == kArrow && --parents_left[w] == 0)))
        scores.raise(w);
    }
  }
  return turns;
}

// It has no branch, which would be mispredicted for every second link.
Nodes earlier_adjacents(const Graph& graph, Node v, Nodes turns, std::vector<Node>& room) {
  if (room.size() < graph.links(v).size()) room.resize(2 * graph.links(v).size());
  std::size_t count = 0;
  for (const Link& link : graph.links(v)) {
    room[count] = link.node;
    count += turns[link.node] < turns[v] ? 1 : 0;
  }
  return Nodes(room).first(count);
}

Graph direct_lines(const Graph& graph, Nodes places) {
  return retyped(graph, [&](const Edge& edge) {
    if (edge.ends != kLine) return edge.ends;
    return places[edge.from] < places[edge.to] ? kArrow : kBackArrow;
  });
}

std::optional<Graph> extend_lines(const Graph& graph) {
  std::vector<Node> turn = eliminate(graph);
  if (std::find(turn.begin(), turn.end(), kNoNode) != turn.end()) return std::nullopt;
  for (Node& place : turn) place = -place;
  return direct_lines(graph, turn);
}

std::vector<Pair> edges_on_holes(const Graph& lines, const Graph& skeleton) {
  const std::vector<Node> turn = eliminate(lines);  // an eliminated node is on no such cycle
  std::set<Pair> found;
  Marker seen(lines.size());
  std::vector<Node> before(lines.size());
  std::vector<Node> queue;
  for (const auto& [a, b, ends] : lines.edges()) {
    if (turn[a] != kNoNode || turn[b] != kNoNode || found.contains({a, b})) continue;
    throw_if_cancelled();
    seen.clear();
    seen.add(a);
    for (const Node v : intersect(skeleton.adjacents(a), skeleton.adjacents(b))) seen.add(v);
    queue.assign(1, a);
    for (std::size_t i = 0; i < queue.size() && !seen.has(b); ++i) {
      for (const Link& link : lines.links(queue[i])) {
        if (turn[link.node] != kNoNode || (i == 0 && link.node == b)) continue;
        if (!seen.add(link.node)) continue;
        before[link.node] = queue[i];
        queue.push_back(link.node);
      }
    }
    if (!seen.has(b)) continue;
    // A shortest path closes a chordless cycle, which settles its other edges too.
    found.emplace(a, b);
    for (Node v = b; v != a; v = before[v]) found.insert(pair_of(v, before[v]));
  }
  return {found.begin(), found.end()};
}

}  // namespace sepset
