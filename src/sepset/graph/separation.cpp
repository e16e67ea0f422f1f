#include "sepset/graph/separation.hpp"

#include "sepset/base/error.hpp"
#include "sepset/graph/reachability.hpp"

namespace sepset {
namespace {

using State = Reachability::State;

// The state of a walk is the set of edge ends by which it may leave its node.
constexpr State kByTail = 1, kByHead = 2, kByLine = 4, kDeadEnd = 8;
constexpr State kAnyExit = kByTail | kByHead | kByLine;

constexpr State exit_by(Ends edge) {
  return edge.near == Mark::head ? kByHead : (edge == kLine ? kByLine : kByTail);
}

// The rule of separation: a walk passes a node as a triplex node if and only if it is given.
constexpr State exits_after(Ends edge, bool is_given) {
  if (edge.far == Mark::head) return is_given ? kByHead | kByLine : kByTail;
  if (edge == kLine) return is_given ? kByHead : kByTail | kByLine;
  return is_given ? kDeadEnd : kAnyExit;
}

// Those two for each type of edge, since a look-up is faster than their branches.
struct Crossing {
  State exit;
  std::array<State, 2> exits_after;
};

constexpr std::size_t index_of(Ends edge) {
  return 3 * static_cast<std::size_t>(edge.near) + static_cast<std::size_t>(edge.far);
}

constexpr std::array<Crossing, 9> kCrossings = [] {
  std::array<Crossing, 9> table{};
  for (const Mark near : {Mark::tail, Mark::head, Mark::circle}) {
    for (const Mark far : {Mark::tail, Mark::head, Mark::circle}) {
      const Ends edge{near, far};
      table[index_of(edge)] = {exit_by(edge), {exits_after(edge, false), exits_after(edge, true)}};
    }
  }
  return table;
}();

struct OpenWalks {
  const Reachability& search;  // valid until this thread's next query
  bool reach_y;
};

OpenWalks find_open_walks(const Graph& graph, Nodes x, Nodes y, Nodes given) {
  constexpr State kGiven = 16, kTarget = 32;
  thread_local Reachability reused;
  Reachability& search = reused;
  search.reset(graph);
  search.tag(given, kGiven);
  search.tag(y, kTarget);
  search.add_sources(x, kAnyExit);
  const auto rule = [&](Node, State exits, const Link& link) {
    const Crossing& crossing = kCrossings[index_of(link.ends)];
    const State onward = crossing.exits_after[(search.states(link.node) & kGiven) != 0 ? 1 : 0];
    return static_cast<State>(onward *
                              static_cast<int>((exits & crossing.exit) != 0));  // no branch
  };
  return {search,
          search.run(rule, [&](Node v, State) { return (search.states(v) & kTarget) != 0; })};
}

}  // namespace

bool separated(const Graph& graph, Nodes x, Nodes y, Nodes given) {
  return !find_open_walks(graph, x, y, given).reach_y;
}

Path open_path(const Graph& graph, Nodes x, Nodes y, Nodes given) {
  const OpenWalks walks = find_open_walks(graph, x, y, given);
  if (!walks.reach_y) return {};
  // Cutting out the loops leaves an open path: where a cut makes a triplex node outside Z, the
  // loop went down from it to a triplex node in Z.
  return without_loops(walks.search.walk());
}

std::vector<bool> connected_to(const Graph& graph, Node x, Nodes given) {
  const Reachability& search = find_open_walks(graph, Nodes(&x, 1), {}, given).search;
  std::vector<bool> connected(graph.size());
  for (Node v = 0; v < graph.size(); ++v) {
    connected[v] = (search.states(v) & (kAnyExit | kDeadEnd)) != 0;
  }
  return connected;
}

void require_disjoint(const Names& names, Nodes x, Nodes y, Nodes given) {
  if (x.empty() || y.empty()) fail("name at least one variable on each side of the question");
  const NodeSet shared = unite(intersect(x, y), intersect(unite(x, y), given));
  if (!shared.empty()) {
    fail("'{}' is named twice; X, Y and the given set must not overlap", names[shared[0]]);
  }
}

}  // namespace sepset
