#include "sepset/equivalence/pag.hpp"

#include <unordered_map>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/mark_table.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// In the comments o is a circle and * any mark. Each rule decides the circle at x on the edge x, y.
class PagRules {
 public:
  PagRules(Graph start, const TriplexVerdict& is_collider)
      : graph_(std::move(start)),
        marks_(graph_),
        is_collider_(is_collider),
        waiting_(graph_.size()),
        seen_(graph_.size() / MarkTable::kRange + 1),
        goals_(graph_.size()) {}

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
  using Bits = MarkTable::Bits;
  using Block = MarkTable::Block;

  // The uncovered, potentially directed walks that start with one edge, as far as they are known.
  struct Walks {
    Node first;
    std::vector<std::pair<Node, Node>> steps = {};
    std::size_t done = 0;  // the steps that have been continued
    std::vector<Node> reached = {};
    // For each node reached, where it may yet lead: bits for its blocks, from a place in `untaken`.
    std::unordered_map<Node, std::size_t> places = {};
    std::vector<Bits> untaken = {};
  };

  Ends ends(Node x, Node y) const { return graph_.links(x)[graph_.position(x, y)].ends; }

  // A mark that is decided stays, also where verdicts contradict each other.
  void set(Node x, Node y, Mark mark) {
    Ends type = ends(x, y);
    if (std::exchange(type.near, mark) != Mark::circle) return;
    graph_.set(x, y, type);
    marks_.set(x, y, mark);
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
        if (marks_.any(
                b, a.node,
                [](const Block& at_b, const Block& at_a) { return at_b.adjacent & ~at_a.adjacent; },
                [&](Node c) { return c != a.node && is_collider_(a.node, b, c); })) {
          set(b, a.node, Mark::head);
        }
      }
    }
  }

  // a *-> x o-* y, unshielded  =>  x -> y
  bool follows_from_r1(Node x, Node y) const {
    return marks_.any(x, y, [](const Block& at_x, const Block& at_y) {
      return at_x.near(Mark::head) & ~at_y.adjacent;
    });
  }

  // y -> b *-> x or y *-> b -> x  =>  y *-> x
  bool follows_from_r2(Node x, Node y) const {
    return marks_.any(x, y, [](const Block& at_x, const Block& at_y) {
      return (at_y.of_type(kArrow) & at_x.near(Mark::head)) |
             (at_y.far(Mark::head) & at_x.of_type(kBackArrow));
    });
  }

  // a *-> x <-* c and a *-o y o-* c, with a and c not adjacent  =>  y *-> x
  bool follows_from_r3(Node x, Node y) const {
    const auto sides = [](const Block& at_x, const Block& at_y) {
      return at_x.near(Mark::head) & at_y.near(Mark::circle);
    };
    return marks_.any(x, y, sides, [&](Node a) {
      MarkTable::Finder of_a(marks_, a);
      return marks_.any(x, y, [&](const Block& at_x, const Block& at_y) {
        return sides(at_x, at_y) & ~of_a.beside(at_x).adjacent & ~at_x.only(a);
      });
    });
  }

  // t *-> ... <-> a <-* x o-* y, where t is not adjacent to y and the nodes between t and x are
  // parents of y  =>  x -> y, or a <-> x <-> y if x is a collider
  void apply_r4(Node x, Node y) {
    std::vector<std::pair<Node, Node>> queue;  // a collider, and the node a that its path starts at
    const auto take_parents_of_y = [&](Node v, Node a, auto&& choose) {
      const auto unseen = [&](const Block& at_v, const Block& at_y) {
        Bits& seen = seen_[at_v.first / MarkTable::kRange];
        const Bits found = choose(at_v) & at_y.of_type(kBackArrow) & ~seen;
        seen |= found;
        return found;
      };
      marks_.any(v, y, unseen, [&](Node t) {
        queue.emplace_back(t, a == kNoNode ? t : a);
        return false;
      });
    };
    const auto starts = [&](const Block& at_collider, const Block& at_y) {
      return at_collider.near(Mark::head) & ~at_y.adjacent & ~at_collider.only(y);
    };
    take_parents_of_y(x, kNoNode, [](const Block& at_x) { return at_x.far(Mark::head); });
    for (std::size_t i = 0; i < queue.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const Node collider = queue[i].first;
      const Node a = queue[i].second;
      const auto decide = [&](Node t) {
        const bool collides = is_collider_(t, x, y);
        set(x, y, collides ? kBidirected : kArrow);
        if (collides) set(x, a, Mark::head);
        return true;
      };
      if (marks_.any(collider, y, starts, decide)) break;
      take_parents_of_y(collider, a, [](const Block& at) { return at.of_type(kBidirected); });
    }
    for (const auto& entry : queue) seen_[entry.first / MarkTable::kRange] = 0;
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
    return marks_.any(x, y, [y](const Block& at_x, const Block& at_y) {
      return at_x.of_type(kLine) | (at_x.of_type(kCircleTail) & ~at_y.adjacent & ~at_x.only(y));
    });
  }

  // x -> b -> y or x -o b -> y, and x o-> y  =>  x -> y
  bool follows_from_r8(Node x, Node y) const {
    return ends(x, y) == kCircleArrow && marks_.any(x, y, [](const Block& at_x, const Block& at_y) {
      return at_x.near(Mark::tail) & ~at_x.far(Mark::tail) & at_y.of_type(kBackArrow);
    });
  }

  static Bits may_point_forwards(const Block& block) {
    return block.adjacent & ~block.near(Mark::head) & ~block.far(Mark::tail);
  }

  // A first step is of use only if another is not adjacent to it.
  void start_walks(Node x) {
    start_of_walks_ = x;
    walks_.clear();
    for (const Block& block : marks_.blocks(x)) {
      block.any(may_point_forwards(block), [&](Node first) {
        const auto apart = [first](const Block& at_x, const Block& at_first) {
          return may_point_forwards(at_x) & ~at_first.adjacent & ~at_x.only(first);
        };
        if (marks_.any(x, first, apart)) walks_.push_back({first});
        return false;
      });
    }
  }

  // Whether one of the walks from x reaches a goal. A head at x from a node that is not adjacent to
  // their first would make the whole walk directed.
  // The search goes on where that for earlier goals stopped.
  bool leads_to_goal(Node x, Walks& walks) {
    bool found = std::ranges::any_of(walks.reached, [&](Node v) { return goals_.has(v); });
    const auto step = [&](Node u, Node v) {
      walks.steps.emplace_back(u, v);
      if (!walks.places.try_emplace(v, walks.untaken.size()).second) return;
      walks.reached.push_back(v);
      found = found || goals_.has(v);
      for (const Block& block : marks_.blocks(v))
        walks.untaken.push_back(may_point_forwards(block) & ~block.only(x));
    };
    if (walks.steps.empty()) step(x, walks.first);
    while (!found && walks.done < walks.steps.size()) {
      const Node u = walks.steps[walks.done].first;
      const Node v = walks.steps[walks.done++].second;
      std::size_t place = walks.places[v];
      const auto uncovered = [&](const Block& at_v, const Block& at_u) {
        const Bits onward = walks.untaken[place] & ~at_u.adjacent & ~at_v.only(u);
        walks.untaken[place++] &= ~onward;
        return onward;
      };
      marks_.any(v, u, uncovered, [&](Node w) {
        step(v, w);
        return false;
      });
    }
    return found;
  }

  // R9: such a walk from x to y whose first step is not adjacent to y  =>  x -> y
  // R10: two such walks to parents of y, whose first steps are not adjacent  =>  x -> y
  bool follows_from_r9_or_r10(Node x, Node y) {
    if (start_of_walks_ != x) start_walks(x);
    if (walks_.empty()) return false;
    goals_.clear();
    goals_.add(y);
    for (const Block& block : marks_.blocks(y)) {
      block.any(block.of_type(kBackArrow), [&](Node parent) {
        goals_.add(parent);
        return false;
      });
    }
    std::vector<Node> firsts;
    for (Walks& walks : walks_) {
      if (walks.first == y || !leads_to_goal(x, walks)) continue;
      const auto apart = [&](Node other) { return !graph_.adjacent(other, walks.first); };
      if (apart(y) || std::ranges::any_of(firsts, apart)) return true;
      firsts.push_back(walks.first);
    }
    return false;
  }

  void apply_r9_and_r10(Node x, Node y) {
    if (ends(x, y) == kCircleArrow && follows_from_r9_or_r10(x, y)) set(x, y, Mark::tail);
  }

  Graph graph_;
  MarkTable marks_;  // of the same graph
  const TriplexVerdict& is_collider_;
  std::vector<Node> pending_;
  std::vector<bool> waiting_;
  std::vector<Bits> seen_;  // by range of nodes; empty between searches
  Marker goals_;
  Node start_of_walks_ = kNoNode;
  std::vector<Walks> walks_;  // from there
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
