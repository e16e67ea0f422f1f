#include "sepset/causal/adjustment.hpp"

#include <set>

#include "sepset/graph/reachability.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Walks in the back-door graph. As in separation.cpp, a state is the set of edge ends by which a
// walk may leave its node, which it passes as a triplex node if and only if the node is given.
class BackDoorWalks {
 public:
  using State = Reachability::State;

  BackDoorWalks(const Adjustment& adjustment, Reachability& search, Nodes from, Nodes to, Nodes set)
      : adjustment_(adjustment), search_(search) {
    search.reset(adjustment.graph().member());
    search.tag(set, kGiven);
    search.tag(to, kTarget);
    search.tag(adjustment.query().exposures, kMayBeCut);
    search.add_sources(from, kByTail | kByHead | kByLine);
  }

  bool reach_target() {
    return search_.run([this](Node v, State exits, const Link& to) { return step(v, exits, to); },
                       [this](Node v, State) { return (search_.states(v) & kTarget) != 0; });
  }

  // Follows every walk up to its first target.
  void reach_all() {
    search_.run([this](Node v, State exits, const Link& to) {
      return (search_.states(v) & kTarget) != 0 ? Reachability::kBlocked : step(v, exits, to);
    });
  }

  bool may_leave(Node v, Ends ends) const {
    return (search_.states(v) & kTarget) == 0 && (search_.states(v) & exit_by(ends)) != 0;
  }

 private:
  static constexpr State kByTail = 1, kByHead = 2, kByLine = 4, kDeadEnd = 8;
  static constexpr State kGiven = 16, kTarget = 32, kMayBeCut = 64;

  static constexpr State exit_by(Ends ends) {
    return ends.near == Mark::head ? kByHead : (ends.far == Mark::tail ? kByLine : kByTail);
  }

  State step(Node v, State exits, const Link& link) const {
    // By the end at which the walk arrives, and whether that node is given.
    static constexpr State kOnward[3][2] = {{kByTail | kByHead | kByLine, kDeadEnd},
                                            {kByTail, kByHead | kByLine},
                                            {kByTail | kByLine, kByHead}};
    const State there = search_.states(link.node);
    if (((search_.states(v) | there) & kMayBeCut) != 0 && adjustment_.is_cut(v, link))
      return Reachability::kBlocked;
    const State onward = kOnward[exit_by(link.ends.reversed()) / 2][(there & kGiven) != 0 ? 1 : 0];
    return static_cast<State>(onward * static_cast<int>((exits & exit_by(link.ends)) != 0));
  }

  const Adjustment& adjustment_;
  Reachability& search_;
};

// Follows each open path from X to Y along the edges, by the definition in separation.hpp. Returns
// the edges that it used, or nullopt past a bound on the steps.
std::optional<std::vector<Edge>> edges_on_open_paths(const Adjustment& adjustment,
                                                     std::span<const Edge> edges, Nodes set) {
  constexpr std::size_t kMostSteps = 1'000'000;
  const Graph& member = adjustment.graph().member();
  const Graph graph(member.names(), edges);
  const NodeSet opening = ancestors(member, set);
  const auto passes = [&](Node v, Ends one, Ends other) {
    if (is_triplex(one, other)) return contains(opening, v);
    return !contains(set, v) ||
           (one == kLine && other == kLine &&
            (!member.spouses(v).empty() || !std::ranges::includes(set, member.parents(v))));
  };
  std::set<Edge> used;
  std::vector<bool> is_taken(graph.size());
  for (const Node x : adjustment.query().exposures) is_taken[x] = true;
  std::size_t steps = 0;
  for (const Node x : adjustment.query().exposures) {
    Path path;
    for (std::vector<std::size_t> next{0}; !next.empty();) {
      if (++steps > kMostSteps) return std::nullopt;
      const Node v = path.empty() ? x : path.back().to;
      if (next.back() == graph.links(v).size()) {
        next.pop_back();
        is_taken[v] = path.empty();
        if (!path.empty()) path.pop_back();
        continue;
      }
      const auto [to, ends] = graph.links(v)[next.back()++];
      if (is_taken[to] || (!path.empty() && !passes(v, path.back().ends.reversed(), ends)))
        continue;
      if (contains(adjustment.query().outcomes, to)) {
        used.insert(Edge{v, to, ends}.canonical());
        for (const Edge& edge : path) used.insert(edge.canonical());
        steps += path.size();
      } else {
        is_taken[to] = true;
        path.push_back({v, to, ends});
        next.push_back(0);
      }
    }
  }
  return std::vector(used.begin(), used.end());
}

}  // namespace

Adjustment::Adjustment(const CausalGraph& graph, AdjustmentQuery query)
    : graph_(graph), query_(std::move(query)), roles_(graph.names().size()) {
  const Names& names = graph.names();
  const NodeSet ends = unite(query_.exposures, query_.outcomes);
  if (query_.exposures.empty() || query_.outcomes.empty()) fail("name an exposure and an outcome");
  if (const NodeSet both = intersect(query_.exposures, query_.outcomes); !both.empty())
    fail("'{}' is both an exposure and an outcome", names[both[0]]);
  if (const NodeSet both = intersect(ends, query_.include); !both.empty())
    fail("'{}' is an exposure or an outcome, so it cannot be adjusted for", names[both[0]]);
  if (const NodeSet both = intersect(query_.include, query_.exclude); !both.empty())
    fail("'{}' is both included and excluded", names[both[0]]);
  if (const NodeSet both = intersect(ends, graph.latent()); !both.empty())
    fail("'{}' is latent, but an exposure or an outcome must be measured", names[both[0]]);
  if (query_.direct && query_.outcomes.size() > 1) fail("a direct effect has one outcome");
  if (query_.direct && graph.kind() == CausalKind::ancestral) {
    fail(
        "direct effects are not covered for a MAG or PAG, whose arrows need not be direct causes; "
        "if yours are, use the header `dag`");
  }
  required_ = unite(query_.include, subtract(graph.always_given(), ends));
  for (const Node v : query_.exposures) roles_[v] |= kExposure;
  for (const Node v : query_.outcomes) roles_[v] |= kOutcome;
  for (const Node v : unite(graph.latent(), query_.exclude)) roles_[v] |= kUnusable;

  if (query_.direct) {
    roles_[query_.outcomes[0]] |= kReaches | kMayReach;
    find_unsettled_parent();
  } else if (&descent_graph() == &graph.marks()) {
    spread(graph.marks(), query_.outcomes, false, kReaches | kMayReach);
    find_unsettled_start();
  } else {
    spread(graph.marks(), query_.outcomes, false, kMayReach);
    find_unsettled_start();
    if (is_amenable()) spread(graph.member(), query_.outcomes, false, kReaches);
  }
  may_have_effect_ = !is_amenable();
  if (!is_amenable()) return;

  std::vector<Node> firsts;
  for (const Node x : query_.exposures) {
    for (const auto& [v, type] : descent_graph().links(x)) {
      if (type != kArrow || (roles_[v] & kReaches) == 0) continue;
      roles_[v] |= kFirst;
      firsts.push_back(v);
    }
  }
  may_have_effect_ = !firsts.empty();
  spread(descent_graph(), firsts, true, kForbidden);
}

// A MAG does not fix the distribution under an intervention, so one member cannot speak for a PAG.
const Graph& Adjustment::descent_graph() const {
  return graph_.kind() == CausalKind::ancestral ? graph_.marks() : graph_.member();
}

// Gives the role to the sources, and to all that possible arrows join to them outside X.
void Adjustment::spread(const Graph& graph, Nodes sources, bool forwards, Role role) {
  throw_if_cancelled();
  std::vector<Node> found(sources.begin(), sources.end());
  for (const Node v : sources) roles_[v] |= role;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const auto& [v, ends] : graph.links(found[i])) {
      if (!may_be_arrow(forwards ? ends : ends.reversed()) || (roles_[v] & (role | kExposure)) != 0)
        continue;
      roles_[v] |= role;
      found.push_back(v);
    }
  }
}

void Adjustment::find_unsettled_start() {
  std::vector<Edge> starts;
  for (const Node x : query_.exposures) {
    for (const auto& [v, ends] : graph_.marks().links(x)) {
      if (may_be_arrow(ends) && (roles_[v] & kMayReach) != 0) starts.push_back({x, v, ends});
    }
  }
  const std::vector<ArrowStatus> statuses = graph_.certain_arrows(starts);
  for (std::size_t i = 0; i < starts.size() && unsettled_.empty(); ++i) {
    if (statuses[i] == ArrowStatus::sometimes) unsettled_ = possibly_causal_path(starts[i]);
  }
}

// A shortest one that starts with this edge. In a member, a shortest directed path from the edge's
// far end has no chord, and each edge from X to it is an arrow. Without knowledge, some member has
// any shortest path of the marks; with it, the search must look back one edge for a chord.
Path Adjustment::possibly_causal_path(const Edge& first) const {
  const Graph& marks = graph_.marks();
  const bool looks_back = graph_.has_knowledge();
  std::vector<std::pair<Edge, std::size_t>> steps{{first, 0}};
  std::set<std::pair<Node, Node>> seen;
  Marker reached(marks.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    throw_if_cancelled();
    const Edge last = steps[i].first;
    if ((roles_[last.to] & kOutcome) != 0) {
      Path path{last};
      for (; i > 0; i = steps[i].second) path.push_back(steps[steps[i].second].first);
      std::ranges::reverse(path);
      return path;
    }
    for (const auto& [v, ends] : marks.links(last.to)) {
      if (!may_be_arrow(ends) || (roles_[v] & kMayReach) == 0 || v == first.to) continue;
      if (looks_back) {
        const bool has_chord = i > 0 && (v == last.from || marks.adjacent(last.from, v));
        if (has_chord || !may_be_arrow(marks.ends(first.from, v).value_or(kArrow))) continue;
      }
      if (looks_back ? seen.emplace(last.to, v).second : reached.add(v))
        steps.push_back({{last.to, v, ends}, i});
    }
  }
  return {};
}

// The coefficient of X is the same in all members if its arrow is certain, and each other parent
// of Y either is certain or is independent of X given those that are.
void Adjustment::find_unsettled_parent() {
  const Node y = query_.outcomes[0];
  std::vector<Edge> edges;
  for (const auto& [v, ends] : graph_.marks().links(y)) {
    if (may_be_arrow(ends.reversed())) edges.push_back({v, y, ends.reversed()});
  }
  const std::vector<ArrowStatus> statuses = graph_.certain_arrows(edges);
  NodeSet certain;
  std::vector<Edge> open;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (statuses[i] == ArrowStatus::always) certain.push_back(edges[i].from);
    if (statuses[i] != ArrowStatus::sometimes) continue;
    open.push_back(edges[i]);
    if (contains(query_.exposures, edges[i].from)) unsettled_ = {edges[i]};
  }
  for (const Node x : intersect(certain, query_.exposures)) {
    for (const Edge& edge : open) {
      if (is_amenable() && !separated(graph_.member(), x, edge.from, without(certain, x)))
        unsettled_ = {edge};
    }
  }
}

NodeSet Adjustment::nodes_where(Role roles, bool has_any) const {
  NodeSet nodes;
  for (Node v = 0; v < std::ssize(roles_); ++v) {
    if (((roles_[v] & roles) != 0) == has_any) nodes.push_back(v);
  }
  return nodes;
}

NodeSet Adjustment::forbidden() const {
  return subtract(nodes_where(kForbidden, true), query_.outcomes);
}

Path Adjustment::path_to_forbidden(Node v) const {
  thread_local Reachability search;
  search.reset(descent_graph());
  search.add_sources(query_.exposures, 1);
  search.run(
      [&](Node from, Reachability::State state, const Link& link) {
        const bool leads_on =
            (roles_[from] & kExposure) != 0 ? is_cut(from, link) : may_be_arrow(link.ends);
        return leads_on ? state : Reachability::kBlocked;
      },
      [v](Node reached, Reachability::State) { return reached == v; });
  return search.walk();
}

std::optional<AdjustmentFault> Adjustment::check(Nodes set) const {
  using enum AdjustmentFault::Cause;
  for (const Node v : set) {
    if ((roles_[v] & (kExposure | kOutcome)) != 0)
      fail("'{}' is an exposure or an outcome, so it cannot be adjusted for", graph_.names()[v]);
  }
  if (!is_amenable()) return AdjustmentFault{unsettled, kNoNode, unsettled_};
  for (const Node v : set) {
    if ((roles_[v] & kForbidden) != 0) return AdjustmentFault{forbidden, v, path_to_forbidden(v)};
    if ((roles_[v] & kUnusable) != 0) return AdjustmentFault{unusable, v};
  }
  if (const NodeSet lacking = subtract(required_, set); !lacking.empty())
    return AdjustmentFault{missing, lacking[0]};
  thread_local Reachability search;
  if (!BackDoorWalks(*this, search, query_.exposures, query_.outcomes, set).reach_target())
    return std::nullopt;
  return AdjustmentFault{open_path, kNoNode, without_loops(search.walk())};
}

// An edge is on an open walk if one from X may leave by it at one end, and one from Y at the other.
std::vector<Edge> Adjustment::biasing_edges(Nodes set) const {
  if (!is_amenable()) return {};
  Reachability forwards;
  Reachability backwards;
  BackDoorWalks from_x(*this, forwards, query_.exposures, query_.outcomes, set);
  BackDoorWalks from_y(*this, backwards, query_.outcomes, query_.exposures, set);
  from_x.reach_all();
  from_y.reach_all();
  std::vector<Edge> edges = graph_.member().edges();
  std::erase_if(edges, [&](const Edge& edge) {
    const auto& [a, b, ends] = edge;
    return is_cut(a, {b, ends}) ||
           !((from_x.may_leave(a, ends) && from_y.may_leave(b, ends.reversed())) ||
             (from_y.may_leave(a, ends) && from_x.may_leave(b, ends.reversed())));
  });
  return edges_on_open_paths(*this, edges, set).value_or(edges);
}

std::vector<Edge> Adjustment::causal_edges() const {
  if (!is_amenable()) return unsettled_;
  std::vector<Edge> edges;
  for (const Node v : nodes_where(kExposure | kForbidden, true)) {
    for (const Link& link : graph_.marks().links(v)) {
      const bool is_on_path = (roles_[v] & kExposure) != 0
                                  ? (roles_[link.node] & kFirst) != 0
                                  : !query_.direct && (roles_[link.node] & kReaches) != 0;
      if (is_on_path && may_be_arrow(link.ends)) edges.push_back({v, link.node, link.ends});
    }
  }
  return edges;
}

}  // namespace sepset
