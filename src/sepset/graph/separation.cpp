#include "sepset/graph/separation.hpp"

#include <unordered_map>

#include "sepset/base/error.hpp"

namespace sepset {
namespace {

class WalkSearch {
 public:
  // A state: `link` is the edge arrived by, seen from the node before, which is steps[before].
  struct Step {
    Link link;
    std::int32_t before;
  };

  WalkSearch(const Graph& graph, Nodes x, Nodes y, Nodes given) : flags_(graph.size()) {
    for (const Node v : given) flags_[v] = kGiven;
    for (const Node v : y) flags_[v] = kTarget;
    steps_.reserve(2 * flags_.size());
    // A source behaves like a node reached by a tail: every edge leads on from it.
    for (const Node v : x) {
      flags_[v] = kByTail | kByHead | kByLine;
      steps_.push_back({{v, kBackArrow}, -1});
    }
    for (std::int32_t i = 0; i < std::ssize(steps_); ++i) {
      // On a large graph, most of the time would go into waiting for the links.
      if (i + kAhead < std::ssize(steps_)) {
        __builtin_prefetch(graph.links(steps_[i + kAhead].link.node).data());
      }
      const Link here = steps_[i].link;
      const bool is_given = (flags_[here.node] & kGiven) != 0;
      for (const Link& link : graph.links(here.node)) {
        if (is_triplex(here.ends.reversed(), link.ends) != is_given) continue;
        const std::uint8_t state =
            link.ends.far == Mark::head ? kByHead : (link.ends == kLine ? kByLine : kByTail);
        std::uint8_t& flags = flags_[link.node];
        if ((flags & state) != 0) continue;
        flags |= state;
        if (state == kByTail) {
          // From a given node no edge then leads on, and from any other node all do.
          if ((flags & kGiven) != 0) continue;
          flags |= kByHead | kByLine;
        }
        steps_.push_back({link, i});
        found_ = (flags & kTarget) != 0;
        if (found_) return;
      }
    }
  }

  bool found() const { return found_; }
  bool reached(Node v) const { return (flags_[v] & (kByTail | kByHead | kByLine)) != 0; }

  Path walk() const {
    Path walk;
    for (Step step = steps_.back(); step.before >= 0; step = steps_[step.before]) {
      walk.push_back({steps_[step.before].link.node, step.link.node, step.link.ends});
    }
    std::reverse(walk.begin(), walk.end());
    return walk;
  }

 private:
  static constexpr std::int32_t kAhead = 8;
  static constexpr std::uint8_t kByTail = 1, kByHead = 2, kByLine = 4, kGiven = 8, kTarget = 16;

  std::vector<std::uint8_t> flags_;
  std::vector<Step> steps_;
  bool found_ = false;
};

}  // namespace

bool separated(const Graph& graph, Nodes x, Nodes y, Nodes given) {
  return !WalkSearch(graph, x, y, given).found();
}

Path open_path(const Graph& graph, Nodes x, Nodes y, Nodes given) {
  const WalkSearch search(graph, x, y, given);
  if (!search.found()) return {};
  // Cutting out the loops leaves an open path: where a cut makes a triplex node outside Z, the
  // loop went down from it to a triplex node in Z.
  const Path walk = search.walk();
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
  const WalkSearch search(graph, Nodes(&x, 1), {}, given);
  std::vector<bool> connected(graph.size());
  for (Node v = 0; v < graph.size(); ++v) connected[v] = search.reached(v);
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
