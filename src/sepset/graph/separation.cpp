#include "sepset/graph/separation.hpp"

#include <unordered_map>

#include "sepset/base/error.hpp"
#include "sepset/graph/reachability.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

class OpenWalks {
 public:
  // The one of this thread, whose memory serves all its queries.
  static OpenWalks& reused() {
    thread_local OpenWalks walks;
    return walks;
  }

  // Whether an open walk leads from x to y. After a head or a line, a walk goes on along lines and
  // arrows until it meets y or a given node. So it takes such an edge only to their anteriors.
  bool find(const Graph& graph, Nodes x, Nodes y, Nodes given) {
    start(graph, x, given);
    roles_.add_sources(y, kTarget | kAnterior);
    roles_.run(
        [](Node, State, const Link& link) { return kToAnteriors(link) ? kAnterior : kBlocked; });
    return walks_.run(
        [this](Node, State exits, const Link& link) {
          if ((exits & exit_by(link.ends)) == 0) return kBlocked;
          const State role = roles_.states(link.node);
          const State onward = exits_after(link.ends, (role & kGiven) != 0);
          return role != kBlocked || onward == kAnyExit ? onward : kBlocked;
        },
        [this](Node v, State) { return (roles_.states(v) & kTarget) != 0; });
  }

  // Finds every node at the end of an open walk from x.
  void find_all(const Graph& graph, Nodes x, Nodes given) {
    start(graph, x, given);
    walks_.run([this](Node, State exits, const Link& link) {
      if ((exits & exit_by(link.ends)) == 0) return kBlocked;
      return exits_after(link.ends, roles_.states(link.node) != kBlocked);
    });
  }

  const Reachability& walks() const { return walks_; }

 private:
  using State = Reachability::State;
  static constexpr State kBlocked = Reachability::kBlocked;

  // The states of roles_.
  static constexpr State kGiven = 1, kTarget = 2, kAnterior = 4;

  // The state of a walk is the set of edge ends by which it may leave its node.
  static constexpr State kByTail = 1, kByHead = 2, kByLine = 4, kDeadEnd = 8;
  static constexpr State kAnyExit = kByTail | kByHead | kByLine;

  static State exit_by(Ends ends) {
    return ends.near == Mark::head ? kByHead : (ends == kLine ? kByLine : kByTail);
  }

  // The rule of separation: a walk passes a node as a triplex node if and only if it is given.
  static State exits_after(Ends edge, bool is_given) {
    if (edge.far == Mark::head) return is_given ? kByHead | kByLine : kByTail;
    if (edge == kLine) return is_given ? kByHead : kByTail | kByLine;
    return is_given ? kDeadEnd : kAnyExit;
  }

  void start(const Graph& graph, Nodes x, Nodes given) {
    roles_.reset(graph);
    roles_.add_sources(given, kGiven | kAnterior);
    walks_.reset(graph);
    walks_.add_sources(x, kAnyExit);
  }

  Reachability roles_;
  Reachability walks_;
};

}  // namespace

bool separated(const Graph& graph, Nodes x, Nodes y, Nodes given) {
  return !OpenWalks::reused().find(graph, x, y, given);
}

Path open_path(const Graph& graph, Nodes x, Nodes y, Nodes given) {
  OpenWalks& search = OpenWalks::reused();
  if (!search.find(graph, x, y, given)) return {};
  // Cutting out the loops leaves an open path: where a cut makes a triplex node outside Z, the
  // loop went down from it to a triplex node in Z.
  const Path walk = search.walks().walk();
  std::unordered_map<Node, std::size_t> last_exit;
  for (std::size_t i = 0; i < walk.size(); ++i) last_exit[walk[i].from] = i;
  Path path;
  for (std::size_t i = 0; i < walk.size(); ++i) {
    i = last_exit[walk[i].from];
    path.push_back(walk[i]);
  }
  return path;
}

std::vector<bool> connected_to(const Graph& graph, Node x, Nodes given) {
  OpenWalks& search = OpenWalks::reused();
  search.find_all(graph, Nodes(&x, 1), given);
  std::vector<bool> connected(graph.size());
  for (Node v = 0; v < graph.size(); ++v) {
    connected[v] = search.walks().states(v) != Reachability::kBlocked;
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
