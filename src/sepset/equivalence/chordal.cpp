#include "sepset/equivalence/chordal.hpp"

#include <deque>
#include <set>

#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// Each node's turn in the elimination, or kNoNode for those that it cannot remove.
std::vector<Node> eliminate(const Graph& graph) {
  std::vector<Node> turn(graph.size(), kNoNode);
  const auto can_be_last = [&](Node v) {
    const auto links = graph.links(v);
    for (const Link& link : links) {
      if (turn[link.node] != kNoNode) continue;
      if (link.ends == kArrow) return false;
      if (link.ends != kLine) continue;
      throw_if_cancelled();
      for (const Link& other : links) {
        if (turn[other.node] == kNoNode && other.node != link.node &&
            !graph.adjacent(link.node, other.node)) {
          return false;
        }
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

std::optional<Graph> extend_lines(const Graph& graph) {
  const std::vector<Node> turn = eliminate(graph);
  if (std::find(turn.begin(), turn.end(), kNoNode) != turn.end()) return std::nullopt;
  std::vector<Edge> edges = graph.edges();
  for (Edge& edge : edges) {
    if (edge.ends == kLine) edge.ends = turn[edge.from] > turn[edge.to] ? kArrow : kBackArrow;
  }
  return Graph(graph.names(), edges);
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
