#include "sepset/equivalence/pag.hpp"

#include <map>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/graph/link_finder.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// In the comments o is a circle and * any mark. Each rule decides the circle at x on the edge x, y.
class PagRules {
 public:
  PagRules(Graph start, const TriplexVerdict& is_collider)
      : graph_(std::move(start)),
        is_collider_(is_collider),
        waiting_(graph_.size()),
        seen_(graph_.size()) {}

  Graph extend() && {
    pending_ = all_nodes(graph_.size());
    close([&](Node x, Node y) {
      apply_r4(x, y);
      apply_r9_and_r10(x, y);
    });
    return std::move(graph_);
  }

  Graph apply() && {
    apply_r0();
    close([&](Node x, Node y) { apply_r4(x, y); });
    apply_r5();
    close([&](Node x, Node y) { apply_r9_and_r10(x, y); });
    return std::move(graph_);
  }

 private:
  // The uncovered, potentially directed walks that start with one edge, as far as they are known.
  struct Walks {
    std::vector<std::pair<Node, Node>> steps;
    std::map<Node, NodeSet> untaken;  // for each node reached, where it may yet lead
    std::size_t done = 0;             // the steps that have been continued
  };

  Ends ends(Node x, Node y) const { return graph_.links(x)[graph_.position(x, y)].ends; }

  // A mark that is decided stays, also where verdicts contradict each other.
  void set(Node x, Node y, Mark mark) {
    Ends type = ends(x, y);
    if (std::exchange(type.near, mark) != Mark::circle) return;
    graph_.set(x, y, type);
    if (type != kArrow) start_of_walks_ = kNoNode;  // some may now be barred
    for (const Node v : {x, y}) {
      if (!waiting_[v]) pending_.push_back(v);
      waiting_[v] = true;
    }
  }

  void set(Node x, Node y, Ends type) {
    set(x, y, type.near);
    set(y, x, type.far);
  }

  template <class Test>
  bool any_link(Node v, Test&& test) const {
    throw_if_cancelled();
    const auto links = graph_.links(v);
    return std::any_of(links.begin(), links.end(), test);
  }

  // Applies the rules on three or four nodes around each change, and then a rule on paths.
  template <class PathRule>
  void close(PathRule&& path_rule) {
    do {
      while (!pending_.empty()) {
        const Node v = pending_.back();
        pending_.pop_back();
        waiting_[v] = false;
        for (const Link& link : graph_.links(v)) {
          if (link.ends.near == Mark::circle) apply_local_rules(v, link.node);
          if (link.ends.far == Mark::circle) apply_local_rules(link.node, v);
        }
      }
      for (Node x = 0; x < graph_.size(); ++x) {
        for (const Link& link : graph_.links(x)) {
          if (link.ends.near == Mark::circle) path_rule(x, link.node);
        }
      }
    } while (!pending_.empty());
  }

  void apply_local_rules(Node x, Node y) {
    if (follows_from_r1(x, y)) {
      set(x, y, kArrow);
    } else if (follows_from_r2(x, y) || follows_from_r3(x, y)) {
      set(x, y, Mark::head);
    } else if (follows_from_r6_or_r7(x, y) || follows_from_r8(x, y)) {
      set(x, y, Mark::tail);
    }
  }

  // a *-* b *-* c, an unshielded collider  =>  a *-> b <-* c
  void apply_r0() {
    for (Node b = 0; b < graph_.size(); ++b) {
      for (const Link& a : graph_.links(b)) {
        if (any_link(b, [&](const Link& c) {
              return c.node != a.node && !graph_.adjacent(a.node, c.node) &&
                     is_collider_(a.node, b, c.node);
            })) {
          set(b, a.node, Mark::head);
        }
      }
    }
  }

  // a *-> x o-* y, unshielded  =>  x -> y
  bool follows_from_r1(Node x, Node y) const {
    return any_link(
        x, [&](const Link& a) { return a.ends.near == Mark::head && !graph_.adjacent(a.node, y); });
  }

  // y -> b *-> x or y *-> b -> x  =>  y *-> x
  bool follows_from_r2(Node x, Node y) const {
    return any_link(x, [&](const Link& b) {
      const std::optional<Ends> first = graph_.ends(y, b.node);
      return b.ends.near == Mark::head && first && first->far == Mark::head &&
             (first == kArrow || b.ends == kBackArrow);
    });
  }

  // a *-> x <-* c and a *-o y o-* c, with a and c not adjacent  =>  y *-> x
  bool follows_from_r3(Node x, Node y) const {
    const auto is_side = [&](const Link& link) {
      const std::optional<Ends> at_y = graph_.ends(y, link.node);
      return link.ends.near == Mark::head && at_y && at_y->near == Mark::circle;
    };
    return any_link(x, [&](const Link& a) {
      return is_side(a) && any_link(x, [&](const Link& c) {
               return a.node < c.node && is_side(c) && !graph_.adjacent(a.node, c.node);
             });
    });
  }

  // t *-> ... <-> a <-* x o-* y, where t is not adjacent to y and the nodes between t and x are
  // parents of y  =>  x -> y, or a <-> x <-> y if x is a collider
  void apply_r4(Node x, Node y) {
    throw_if_cancelled();
    seen_.clear();
    std::vector<std::pair<Node, Node>> queue;  // a collider, and the node a that its path starts at
    for (const auto& [a, type] : graph_.links(x)) {
      if (type.far == Mark::head && graph_.ends(a, y) == kArrow && seen_.add(a))
        queue.emplace_back(a, a);
    }
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const auto [collider, a] = queue[i];
      for (const auto& [t, type] : graph_.links(collider)) {
        if (type.near != Mark::head || t == x || t == y) continue;
        const std::optional<Ends> to_y = graph_.ends(t, y);
        if (to_y == kArrow && type == kBidirected && seen_.add(t)) queue.emplace_back(t, a);
        if (to_y) continue;
        const bool collides = is_collider_(t, x, y);
        set(x, y, collides ? kBidirected : kArrow);
        if (collides) set(x, a, Mark::head);
        return;
      }
    }
  }

  // A chordless cycle of four or more o-o edges  =>  all of them are --
  void apply_r5() {
    std::vector<Edge> circles;
    for (const Edge& edge : graph_.edges()) {
      if (edge.ends == kCircles) circles.push_back({edge.from, edge.to, kLine});
    }
    for (const auto& [a, b] : edges_on_holes(Graph(graph_.names(), circles), graph_))
      set(a, b, kLine);
  }

  // a -- x o-* y, or unshielded a -o x o-* y  =>  x -* y
  bool follows_from_r6_or_r7(Node x, Node y) const {
    return any_link(x, [&](const Link& a) {
      return a.ends == kLine ||
             (a.ends == kCircleTail && a.node != y && !graph_.adjacent(a.node, y));
    });
  }

  // x -> b -> y or x -o b -> y, and x o-> y  =>  x -> y
  bool follows_from_r8(Node x, Node y) const {
    return ends(x, y) == kCircleArrow && any_link(x, [&](const Link& b) {
             return b.ends.near == Mark::tail && b.ends.far != Mark::tail &&
                    graph_.ends(b.node, y) == kArrow;
           });
  }

  static bool may_point_forwards(const Link& link) {
    return link.ends.near != Mark::head && link.ends.far != Mark::tail;
  }

  // Whether an uncovered, potentially directed walk that starts x, first reaches a goal. A head at
  // x from a node that is not adjacent to `first` would make the whole walk directed.
  // The search goes on where that for an earlier goal stopped.
  template <class Goal>
  bool leads_to(Node x, Node first, Goal&& is_goal) {
    if (std::exchange(start_of_walks_, x) != x) walks_.clear();
    Walks& walks = walks_[first];
    bool found =
        std::ranges::any_of(walks.untaken, [&](const auto& at) { return is_goal(at.first); });
    const auto step = [&](Node u, Node v) {
      walks.steps.emplace_back(u, v);
      const auto [at, is_new] = walks.untaken.try_emplace(v);
      if (!is_new) return;
      found = found || is_goal(v);
      for (const Link& link : graph_.links(v)) {
        if (may_point_forwards(link) && link.node != x) at->second.push_back(link.node);
      }
    };
    if (walks.steps.empty()) step(x, first);
    while (!found && walks.done < walks.steps.size()) {
      const auto [u, v] = walks.steps[walks.done++];
      throw_if_cancelled();
      LinkFinder of_u(graph_, u);
      NodeSet& untaken = walks.untaken[v];
      std::size_t kept = 0;
      for (const Node w : untaken) {
        if (w == u || of_u.find(w)) {
          untaken[kept++] = w;
        } else {
          step(v, w);
        }
      }
      untaken.resize(kept);
    }
    return found;
  }

  // R9: such a walk from x to y whose first step is not adjacent to y  =>  x -> y
  // R10: two such walks to parents of y, whose first steps are not adjacent  =>  x -> y
  bool follows_from_r9_or_r10(Node x, Node y) {
    std::vector<Node> firsts;
    for (const Link& link : graph_.links(x)) {
      if (link.node == y || !may_point_forwards(link)) continue;
      if (!leads_to(x, link.node, [&](Node v) { return v == y || graph_.ends(v, y) == kArrow; })) {
        continue;
      }
      const auto apart = [&](Node other) { return !graph_.adjacent(other, link.node); };
      if (apart(y) || std::any_of(firsts.begin(), firsts.end(), apart)) return true;
      firsts.push_back(link.node);
    }
    return false;
  }

  void apply_r9_and_r10(Node x, Node y) {
    if (ends(x, y) == kCircleArrow && follows_from_r9_or_r10(x, y)) set(x, y, Mark::tail);
  }

  Graph graph_;
  const TriplexVerdict& is_collider_;
  std::vector<Node> pending_;
  std::vector<bool> waiting_;
  Marker seen_;
  Node start_of_walks_ = kNoNode;
  std::map<Node, Walks> walks_;  // from there, by their next node
};

// Circles on o-> become tails and on -o heads, and the o-o edges get no unshielded collider.
std::optional<Graph> resolve_circles(const Graph& pag) {
  std::vector<Edge> edges;
  std::vector<Edge> circles;
  for (const auto& [from, to, ends] : pag.edges()) {
    if (ends == kCircles) {
      circles.push_back({from, to, kLine});
    } else {
      edges.push_back(
          {from, to, ends == kCircleArrow ? kArrow : (ends == kCircleTail ? kBackArrow : ends)});
    }
  }
  const std::optional<Graph> directed = extend_lines(Graph(pag.names(), circles));
  if (!directed) return std::nullopt;
  for (const Edge& edge : directed->edges()) edges.push_back(edge);
  return Graph(pag.names(), edges);
}

}  // namespace

Graph orient_pag(const Graph& skeleton, const TriplexVerdict& is_collider) {
  return PagRules(skeleton.skeleton(kCircles), is_collider).apply();
}

Graph extend_marks(Graph pag, const TriplexVerdict& is_collider) {
  return PagRules(std::move(pag), is_collider).extend();
}

TriplexVerdict colliders_of(const Graph& mag) {
  return [&mag](Node a, Node b, Node c) {
    return mag.ends(b, a).value_or(kBidirected).near == Mark::head &&
           mag.ends(b, c).value_or(kBidirected).near == Mark::head;
  };
}

std::optional<Graph> mag_of(const Graph& pag) {
  std::optional<Graph> mag = resolve_circles(pag);
  return mag && belongs_to(*mag, GraphClass::mag) ? mag : std::nullopt;
}

std::optional<std::string> why_not_pag(const Graph& graph) {
  for (const Edge& edge : graph.edges()) {
    if (edge.from == edge.to)
      return "it has an edge from a node to itself: " + graph.describe(edge);
    if (graph.ends(edge.from, edge.to) != edge.ends) {
      return "it has two edges on one pair, one of them " + graph.describe(edge);
    }
  }
  const std::optional<Graph> mag = resolve_circles(graph);
  if (!mag) return "its @-@ edges form a chordless cycle";
  if (const auto violation = find_violation(*mag, GraphClass::mag)) {
    return "with its circles resolved it is no MAG: " + violation->reason;
  }
  const Graph pag = essential_of(*mag, GraphClass::mag);
  for (const Edge& edge : graph.edges()) {
    const Ends right = pag.ends(edge.from, edge.to).value_or(edge.ends);
    if (right == edge.ends) continue;
    return fmt::format("it has {}, where the PAG of a MAG with its marks has {}",
                       graph.describe(edge), graph.describe(Edge{edge.from, edge.to, right}));
  }
  return std::nullopt;
}

}  // namespace sepset
