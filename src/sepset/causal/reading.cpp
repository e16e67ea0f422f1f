#include "sepset/causal/reading.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/edge_types.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/members.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// How many members are tried in the rare case that the obvious ones go against the knowledge.
constexpr int kMostMembersTried = 10'000;

[[noreturn]] void refuse_selection(const std::string& sign) {
  fail("{}, and effects under selection are not covered", sign);
}

// The skeleton, with a head opposite each block. Its tail is certain only among DAGs.
Graph marks_of_blocks(const Graph& member, const Blocks& blocks, Ends one_block) {
  std::vector<Edge> edges = member.edges();
  for (auto& [a, b, ends] : edges) {
    const bool forwards = blocks.has(a, b);
    const bool backwards = blocks.has(b, a);
    if (forwards != backwards) ends = forwards ? one_block : one_block.reversed();
    if (!forwards && !backwards) ends = kCircles;
  }
  return Graph(member.names(), edges);
}

// The types in an edge's attribute `known`, such as "-> <->".
std::vector<Ends> known_types(const Graph& graph, const Edge& edge, std::string_view text) {
  std::vector<Ends> types;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    const std::optional<Ends> type = parse_symbol(text.substr(start, end - start));
    if (!type) {
      fail("the attribute `known` of {} must list edge types, as \"-> <->\" does, not '{}'",
           graph.describe(edge), text);
    }
    types.push_back(*type);
    start = end + 1;
  }
  return types;
}

// Zhang (2008): some node that is not adjacent to y has an edge into x, or a path into x whose
// inner nodes are colliders and parents of y. No hidden cause of both x and y fits that.
bool is_visible_arrow(const Graph& graph, Node x, Node y) {
  if (graph.ends(x, y) != kArrow) return false;
  const auto is_collider_parent = [&](const Link& link) {
    return link.ends == kBidirected && graph.ends(link.node, y) == kArrow;
  };
  Reach reach(graph.size());
  for (const Node v : reach.from(graph, x, is_collider_parent)) {
    for (const Link& link : graph.links(v)) {
      if (link.ends.near == Mark::head && link.node != y && !graph.adjacent(link.node, y))
        return true;
    }
  }
  return false;
}

// The edges that stand for the steps before the first lag: an arrow from each timeless node that
// acts through them and, with `confounded`, `<->` between two nodes whose parents there may depend
// on each other. All those steps of a variable count as one node, which keeps every open walk.
std::vector<Edge> ties_before_lags(const Graph& graph, const TimeSlices& time, bool confounded) {
  const auto is_timeless = [&](Node v) { return time.is_past(v) && time.lag(v) == 0; };
  std::vector<Edge> folded;
  std::map<Node, NodeSet> lost_parents;
  for (const auto& [a, b, ends] : time.distinct_edges(graph)) {
    if (is_timeless(a)) continue;
    if (time.variable(a) != b) folded.push_back({time.variable(a), b, ends});
    for (const Node v : time.past()) {
      if (time.variable(v) == b && time.lag(v) + time.lag(a) > time.lags())
        lost_parents[v] = with(lost_parents[v], time.variable(a));
    }
  }
  const Graph earlier(graph.names(), folded);
  std::vector<Edge> ties;
  const auto tie_to = [&](Node a, Ends ends, const auto& is_reached) {
    for (const auto& [b, parents] : lost_parents) {
      if (std::ranges::any_of(parents, is_reached)) ties.push_back({a, b, ends});
    }
  };
  Reach reach(graph.size());
  for (const Node v : time.past()) {
    if (!is_timeless(v)) continue;
    reach.from(earlier, graph.adjacents(v), [](const Link& to) { return may_be_arrow(to.ends); });
    tie_to(v, kArrow, [&](Node parent) { return reach.has(parent); });
    for (const Node other : time.past()) {
      if (other > v && is_timeless(other))
        ties.push_back({v, other, confounded ? kBidirected : kCircles});
    }
  }
  if (!confounded) return ties;
  for (const auto& [a, parents] : lost_parents) {
    for (const Node parent : parents) {
      const std::vector<bool> connected = connected_to(earlier, parent, {});
      tie_to(a, kBidirected, [&](Node other) { return connected[other]; });
    }
  }
  return ties;
}

Graph over_all_steps(const Graph& graph, const TimeSlices& time, bool confounded) {
  std::vector<Edge> edges = time.repeated(graph).edges();
  const std::vector<Edge> ties = ties_before_lags(graph, time, confounded);
  edges.insert(edges.end(), ties.begin(), ties.end());
  return Graph(graph.names(), edges);
}

// A graph that has both X and X:1 is a time series, also if a format has lost its attribute `lags`.
// As an ordinary graph, it would claim that nothing ties its earliest nodes together.
TimeSlices time_of(const Diagram& diagram) {
  TimeSlices time(diagram);
  const auto stated = diagram.attributes.find("lags");
  const bool is_stated = stated != diagram.attributes.end();
  if (!time.empty() || (is_stated && stated->second == "0")) return time;
  const Names& names = diagram.graph.names();
  std::size_t lags = 0;
  Node earliest = kNoNode;
  for (Node v = 0; v < names.size(); ++v) {
    const auto [variable, lag] = split_lagged_name(names[v]);
    if (lag <= lags || !names.find(variable)) continue;
    lags = lag;
    earliest = v;
  }
  if (lags == 0) return time;
  time = TimeSlices(Diagram{diagram.graph, diagram.kind, {{"lags", std::to_string(lags)}}});
  if (!time.empty()) return time;
  fail(
      "'{}' is an earlier value, but the graph is no time series: each variable that changes needs "
      "all lags up to {}, and each edge must point forwards and also be drawn at the latest step; "
      "or write `lags=0` in the graph, if nothing before its nodes confounds them",
      names[earliest], lags);
}

Graph present_of(const Graph& graph, const TimeSlices& time) {
  return time.empty() ? graph : Graph(graph.names(), time.distinct_edges(graph));
}

}  // namespace

CausalGraph::CausalGraph(const Diagram& diagram, const Model& model)
    : family_(model.family),
      reading_(traits_of(family_).reading),
      latent_(diagram.flagged("latent")),
      time_(time_of(diagram)) {
  const Graph& written = diagram.graph;
  if (const NodeSet selected = diagram.flagged("selected"); !selected.empty())
    refuse_selection(fmt::format("'{}' is flagged as selected", written.names()[selected[0]]));
  if (diagram.attributes.contains("network") && !written.has_edge_type(kArrow))
    fail("an undirected network says nothing of causes; learn with another class than ug");
  const bool has_lines = written.has_edge_type(kLine);
  const bool is_pag = diagram.kind == Kind::pag || written.has_circles();
  if (is_pag || diagram.kind == Kind::mag ||
      (has_lines && !diagram.kind && !is_chain_class(family_))) {
    read_ancestral(diagram, model);
  } else if (diagram.kind == Kind::pdag && has_lines) {
    read_dag_class(diagram, model);
  } else if (diagram.kind && diagram.kind != Kind::dag && diagram.kind != Kind::pdag &&
             stands_for(model) != StandsFor::one_graph) {
    read_chain_class(diagram, model);
  } else if (has_lines) {
    kind_ = CausalKind::chain_graph;
    member_ = written;
    assumption_ =
        "Each variable is the sum of its parents' effects and an error, and errors depend on each "
        "other only along the -- and <-> edges";
  } else {
    member_ = written;
    const bool is_dag = !written.has_edge_type(kBidirected);
    family_ = is_dag ? GraphClass::dag : GraphClass::admg;
    reading_ = traits_of(family_).reading;
    assumption_ = is_dag ? "The arrows are all the direct causes, and no common cause is missing"
                         : "The arrows are all the direct causes, and each hidden common cause is "
                           "drawn, as <-> or as a node";
  }
  if (!time_.empty()) extend_over_time();
  assumption_ += ".";
}

void CausalGraph::read_dag_class(const Diagram& diagram, const Model& model) {
  if (family_ != GraphClass::dag) {
    fail(
        "effects are not covered for a `pdag` with both -- and <-> edges; direct its -- edges, or "
        "use the header `mamp` if they are symmetric relations");
  }
  kind_ = CausalKind::dag_class;
  member_ = present_of(model.graph, time_);
  Blocks blocks(member_, triplexes_of(member_), GraphClass::dag);
  std::vector<std::pair<Node, Node>> arrows;
  for (const auto& [a, b, ends] : time_.distinct_edges(diagram.graph)) {
    if (ends == kArrow && !blocks.has(a, b)) arrows.emplace_back(a, b);
  }
  has_knowledge_ = !arrows.empty();
  if (!arrows.empty()) blocks.assume(arrows);
  marks_ = marks_of_blocks(member_, blocks, kArrow);
  reading_ = arrows.empty() || !time_.empty() ? "CPDAG" : "CPDAG with knowledge";
  assumption_ =
      "The truth is one of the DAGs that direct the -- edges without a new collider, and no common "
      "cause is hidden";
}

bool CausalGraph::allows(Node a, Node b, Ends type) const {
  const auto entry = allowed_.find(pair_of(a, b));
  return entry == allowed_.end() ||
         std::ranges::count(entry->second, a < b ? type : type.reversed()) > 0;
}

void CausalGraph::read_chain_class(const Diagram& diagram, const Model& model) {
  kind_ = CausalKind::chain_class;
  const Graph written = present_of(diagram.graph, time_);
  for (const Edge& edge : written.edges()) {
    std::vector<Ends> types = edge_types(family_);
    if (time_.is_past(edge.from)) {
      types = {kArrow};
    } else if (const std::string* known = diagram.attribute(edge, "known")) {
      types = known_types(written, edge, *known);
    } else if (diagram.attribute(edge, "learned") == nullptr) {
      continue;
    }
    // An assumed arrowhead rules out the arrow from there, and no more.
    if (edge.ends.far == Mark::head) std::erase(types, kBackArrow);
    if (edge.ends.near == Mark::head) std::erase(types, kArrow);
    for (Ends& type : types) type = edge.from < edge.to ? type : type.reversed();
    allowed_[pair_of(edge.from, edge.to)] = std::move(types);
  }

  // Members without lines come first, since their sets are the easiest to list.
  const Graph& reference = time_.empty() ? model.graph : written;
  const auto take = [&](const std::optional<Graph>& graph) {
    const auto obeys = [&](const Edge& edge) { return allows(edge.from, edge.to, edge.ends); };
    if (!graph || !belongs_to(*graph, family_) || differing_triplex(*graph, reference) ||
        !std::ranges::all_of(graph->edges(), obeys)) {
      return false;
    }
    searched_ = *graph;
    return true;
  };
  bool found = take(extend_lines(written)) || take(written) || take(reference);
  if (!found && belongs_to(reference, GraphClass::mamp)) {
    int tried = 0;
    for_each_member({reference, GraphClass::mamp, {}}, {family_}, [&](const Graph& graph) {
      found = take(graph);
      return !found && ++tried < kMostMembersTried;
    });
  }
  if (!found && !time_.empty()) fail("found no chain graph that has this time series' marks");
  reading_ = fmt::format("essential graph of {}s", traits_of(family_).reading);
  if (!found) {
    allowed_.clear();
    searched_ = model.graph;
    reading_ += ", without its assumed marks";
  }
  has_knowledge_ = !allowed_.empty();
  if (has_knowledge_ && time_.empty()) reading_ += ", with knowledge";

  member_ = searched_;
  Blocks blocks(searched_, triplexes_of(searched_), family_);
  std::vector<std::pair<Node, Node>> blocked;
  for (const auto& [pair, types] : allowed_) {
    if (!allows(pair.first, pair.second, kBackArrow)) blocked.emplace_back(pair);
    if (!allows(pair.first, pair.second, kArrow)) blocked.emplace_back(pair.second, pair.first);
  }
  if (!blocked.empty()) blocks.assume(blocked);
  marks_ = marks_of_blocks(searched_, blocks, kCircleArrow);
  assumption_ = fmt::format(
      "The truth is one of the chain graphs with these independences{}, in which each variable is "
      "the sum of its parents' effects and an error, and errors depend on each other only along "
      "the -- and <-> edges",
      has_knowledge_ ? " and marks" : "");
}

void CausalGraph::read_ancestral(const Diagram& diagram, const Model& model) {
  kind_ = CausalKind::ancestral;
  const Graph& written = diagram.graph;
  bool has_marks = true;
  for (const Edge& edge : written.edges()) {
    if (edge.ends == kLine || edge.ends == kCircleTail)
      refuse_selection(fmt::format("the edge {} is a sign of selection", written.describe(edge)));
    const Ends own = model.graph.ends(edge.from, edge.to).value_or(edge.ends);
    has_marks = has_marks && (edge.ends.near == Mark::circle || edge.ends.near == own.near) &&
                (edge.ends.far == Mark::circle || edge.ends.far == own.far);
  }
  const bool is_pag = diagram.kind == Kind::pag || written.has_circles();
  if (time_.empty()) {
    member_ = family_ == GraphClass::mag ? model.graph : to_mag(model.graph);
  } else {
    const std::optional<Graph> mag = mag_of(present_of(written, time_));
    if (!mag) fail("found no MAG that has this time series' marks");
    member_ = *mag;
    has_marks = true;
  }
  family_ = GraphClass::mag;
  has_knowledge_ = has_marks && model.has_assumed_marks;
  if (is_pag || !time_.empty()) marks_ = has_marks ? written : diagram.without_assumptions();
  reading_ = is_pag ? "PAG" : "MAG";
  if (!has_marks) reading_ += ", without its assumed marks";
  if (has_knowledge_ && time_.empty()) reading_ += " with knowledge";
  assumption_ = fmt::format(
      "The truth is one of the DAGs with hidden variables that this {} stands for, and the rows "
      "were not selected by an effect of the variables",
      is_pag ? "PAG" : "MAG");
}

void CausalGraph::extend_over_time() {
  reading_ += " over time";
  has_knowledge_ = true;
  assumption_ += fmt::format("; no effect takes more than {}", counted(time_.lags(), "step"));
  if (kind_ == CausalKind::ancestral) {
    // As the past is given, a chain of `<->` edges makes all of it dependent.
    always_given_ = time_.past();
    for (std::size_t i = 1; i < always_given_.size(); ++i)
      member_.set(always_given_[i - 1], always_given_[i], kBidirected);
    return;
  }
  marks_ = over_all_steps(marks(), time_, false);
  member_ = over_all_steps(member_, time_, true);
}

std::vector<ArrowStatus> CausalGraph::certain_arrows(std::span<const Edge> edges) const {
  std::vector<ArrowStatus> statuses;
  std::vector<std::pair<std::size_t, std::pair<Node, Node>>> to_search;
  for (const auto& [a, b, ignored] : edges) {
    const auto links = marks().links(a).subspan(marks().position(a, b));
    const auto end = std::ranges::find_if(links, [b = b](const Link& to) { return to.node != b; });
    const auto link =
        std::find_if(links.begin(), end, [](const Link& to) { return may_be_arrow(to.ends); });
    if (link == end) {
      statuses.push_back(ArrowStatus::never);
      continue;
    }
    const bool is_certain = kind_ == CausalKind::ancestral
                                ? !time_.is_past(a) && is_visible_arrow(marks(), a, b)
                                : link->ends == kArrow;
    if (const auto latest = time_.latest(a, b);
        !is_certain && kind_ == CausalKind::chain_class && !time_.is_past(latest.second)) {
      to_search.emplace_back(statuses.size(), latest);
    }
    statuses.push_back(is_certain ? ArrowStatus::always : ArrowStatus::sometimes);
  }
  if (to_search.empty()) return statuses;

  const std::lock_guard lock(mutex_);
  std::vector<Pair> unknown;
  for (const auto& [i, edge] : to_search) {
    if (const Pair pair = pair_of(edge.first, edge.second); !types_.contains(pair))
      unknown.push_back(pair);
  }
  if (!unknown.empty()) {
    types_.merge(types_of_pairs(searched_, family_, unknown,
                                [this](Node a, Node b, Ends type) { return allows(a, b, type); }));
  }
  for (const auto& [i, edge] : to_search) {
    const std::vector<Ends>& types = types_.at(pair_of(edge.first, edge.second));
    const bool occurs =
        std::ranges::count(types, edge.first < edge.second ? kArrow : kBackArrow) > 0;
    if (occurs && types.size() == 1) statuses[i] = ArrowStatus::always;
    if (!occurs && !types.empty()) statuses[i] = ArrowStatus::never;
  }
  return statuses;
}

}  // namespace sepset
