#include "sepset/effects/orientations.hpp"

#include <deque>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/edge_types.hpp"
#include "sepset/equivalence/equivalence.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// A class, narrowed by some choices.
class NarrowedClass {
 public:
  NarrowedClass(const CausalGraph& graph, Node x, Node y, bool direct)
      : graph_(graph),
        time_(graph.time()),
        x_(x),
        y_(y),
        direct_(direct),
        member_(graph.names(), time_.distinct_edges(graph.member())) {
    if (is_pag()) return;
    base_.emplace(member_, triplexes_of(member_), graph.family());
    std::vector<std::pair<Node, Node>> blocked;
    for (const auto& [a, b, ends] : time_.distinct_edges(graph.marks())) {
      if (ends.far == Mark::head && !base_->has(a, b)) blocked.emplace_back(a, b);
      if (ends.near == Mark::head && !base_->has(b, a)) blocked.emplace_back(b, a);
    }
    std::vector<Edge> own;
    for (const Node v : graph.marks().adjacents(direct ? y : x))
      own.push_back(direct ? Edge{v, y, kArrow} : Edge{x, v, kArrow});
    const std::vector<ArrowStatus> statuses = graph.certain_arrows(own);
    for (std::size_t i = 0; i < own.size(); ++i) {
      const auto [a, b] = time_.latest(own[i].from, own[i].to);
      if (!member_.adjacent(a, b)) continue;
      if (statuses[i] == ArrowStatus::always) certain_.push_back({a, b, true});
      if (statuses[i] == ArrowStatus::always) blocked.emplace_back(a, b);
      if (statuses[i] == ArrowStatus::never) blocked.emplace_back(b, a);
    }
    base_->assume(blocked);
  }

  // Returns false if the choices contradict each other or the class.
  bool narrow(const ArrowChoices& choices) {
    chosen_ = choices;
    chosen_.insert(chosen_.end(), certain_.begin(), certain_.end());
    if (is_pag()) return narrow_pag();
    std::vector<std::pair<Node, Node>> blocked;
    for (const auto& [a, b, is_arrow] : choices)
      blocked.emplace_back(is_arrow ? a : b, is_arrow ? b : a);
    blocks_.emplace(*base_);
    blocks_->assume(blocked);
    std::vector<Edge> edges = member_.edges();
    for (auto& [a, b, ends] : edges) {
      ends = {blocks_->has(b, a) ? Mark::head : Mark::circle,
              blocks_->has(a, b) ? Mark::head : Mark::circle};
      if (ends == kBidirected && graph_.family() == GraphClass::dag) return false;
    }
    marks_ = over_time(Graph(member_.names(), edges));
    return std::ranges::none_of(
        chosen_, [&](const ArrowChoice& c) { return c.is_arrow && blocks_->has(c.to, c.from); });
  }

  // An edge that matters and is not settled yet.
  std::optional<std::pair<Node, Node>> open_edge() const {
    Reach reach(marks_.size());
    reach.from(marks_, y_,
               [&](const Link& to) { return to.node != x_ && may_be_arrow(to.ends.reversed()); });
    std::vector<std::pair<Node, Node>> edges;
    const auto consider = [&](Node a, Node b) {
      if (const auto ends = marks_.ends(a, b); ends && may_be_arrow(*ends))
        edges.emplace_back(a, b);
    };
    consider(x_, y_);
    if (direct_ && edges.empty()) return std::nullopt;
    for (const Node v : marks_.adjacents(direct_ ? y_ : x_)) {
      if (direct_) consider(v, y_);
      if (!direct_ && reach.has(v)) consider(x_, v);
    }
    if (is_pag() && !edges.empty()) {
      for (const Node v : marks_.adjacents(x_)) consider(x_, v);
    }
    for (const auto& [a, b] : edges) {
      const Ends ends = marks_.links(a)[marks_.position(a, b)].ends;
      const auto [from, to] = time_.latest(a, b);
      const bool is_settled = ends.near == Mark::tail || time_.is_past(from) ||
                              (graph_.family() == GraphClass::dag && ends.far == Mark::head) ||
                              std::ranges::count(chosen_, ArrowChoice{from, to, true}) > 0;
      if (!is_settled) return std::pair(from, to);
    }
    return std::nullopt;
  }

  // One that obeys the choices and the knowledge.
  FilteredMember member() const {
    const auto allows = [&](Node a, Node b, Ends type) {
      return graph_.allows(a, b, type) && std::ranges::all_of(chosen_, [&](const ArrowChoice& c) {
               if (pair_of(c.from, c.to) != pair_of(a, b)) return true;
               return (type == (c.from == a ? kArrow : kBackArrow)) == c.is_arrow;
             });
    };
    const auto is_member = [&](const Graph& graph) {
      const auto obeys = [&](const Edge& edge) { return allows(edge.from, edge.to, edge.ends); };
      return belongs_to(graph, graph_.family()) && std::ranges::all_of(graph.edges(), obeys) &&
             !differing_triplex(graph, member_) &&
             !(is_pag() &&
               (graph.has_edge_type(kLine) || differing_discriminating_path(graph, member_)));
    };
    // Without lines, sets are quicker to find.
    FilteredMember found{is_pag()
                             ? mag_of(marks_)
                             : extend_lines(blocks_->to_graph())};  // NOLINT(*-optional-access)
    if (found.graph && !is_member(*found.graph)) found = {};
    if (!found.graph && graph_.kind() == CausalKind::chain_class)
      found = member_passing(member_, graph_.family(), allows);
    if (found.graph) found.graph = over_time(*found.graph);
    return found;
  }

  bool is_pag() const { return graph_.kind() == CausalKind::ancestral; }

 private:
  Graph over_time(const Graph& graph) const {
    return time_.empty() ? graph : time_.repeated(graph);
  }

  bool narrow_pag() {
    Graph marks = graph_.marks();
    for (const auto& [a, b, is_arrow] : chosen_) {
      const Ends ends = marks.links(a)[marks.position(a, b)].ends;
      marks.set(a, b, is_arrow ? kArrow : Ends{Mark::head, ends.far});
    }
    marks_ = extend_marks(std::move(marks), colliders_of(member_));
    return true;
  }

  const CausalGraph& graph_;
  const TimeSlices& time_;
  Node x_;
  Node y_;
  bool direct_;
  Graph member_;  // without the edges that only repeat others in time
  std::optional<Blocks> base_;
  ArrowChoices certain_;

  ArrowChoices chosen_;
  std::optional<Blocks> blocks_;
  Graph marks_;
};

ArrowChoices with_choice(ArrowChoices choices, std::pair<Node, Node> edge, bool is_arrow) {
  choices.push_back({edge.first, edge.second, is_arrow});
  return choices;
}

}  // namespace

bool for_each_orientation(const CausalGraph& graph, const Diagram& diagram, Node x, Node y,
                          bool direct,
                          const std::function<bool(const ArrowChoices&, const Diagram&)>& visit) {
  NarrowedClass narrowed(graph, x, y, direct);
  bool is_determined = true;
  const auto visit_member = [&](const ArrowChoices& choices) {
    FilteredMember member = narrowed.member();
    is_determined = is_determined && member.is_determined;
    if (!member.graph) return true;
    Diagram one{std::move(*member.graph),
                narrowed.is_pag() ? std::optional(Kind::mag) : std::nullopt};
    one.take_node_attributes(diagram);
    return visit(choices, one);
  };
  std::deque<ArrowChoices> pending = {{}};
  for (std::size_t step = 0; !pending.empty() && step < kMostOrientationSteps; ++step) {
    throw_if_cancelled();
    const ArrowChoices choices = std::move(pending.front());
    pending.pop_front();
    if (!narrowed.narrow(choices)) continue;
    if (const auto edge = narrowed.open_edge()) {
      pending.push_front(with_choice(choices, *edge, true));
      pending.push_back(with_choice(choices, *edge, false));
    } else if (!visit_member(choices)) {
      break;
    }
  }
  if (pending.empty()) return is_determined;
  for (ArrowChoices choices; narrowed.narrow(choices);) {
    const auto edge = narrowed.open_edge();
    if (!edge) {
      visit_member(choices);
      break;
    }
    choices = with_choice(choices, *edge, false);
  }
  return false;
}

}  // namespace sepset
