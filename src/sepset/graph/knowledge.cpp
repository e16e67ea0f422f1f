#include "sepset/graph/knowledge.hpp"

#include <queue>

#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

void require_known(const Names& names, const KnowledgeSpec& spec) {
  std::vector<std::string> all = spec.causeless;
  for (const KnowledgeSpec::Tier& tier : spec.tiers)
    all.insert(all.end(), tier.names.begin(), tier.names.end());
  for (const auto* pairs : {&spec.forbidden, &spec.required, &spec.adjacent, &spec.apart}) {
    for (const auto& [a, b] : *pairs) all.insert(all.end(), {a, b});
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  try {
    names.at(all, "variable");
  } catch (const Error& error) {
    fail("the knowledge names the {}; spell the names as the data do", error.what());
  }
}

Graph graph_of_pairs(const Names& names, const TimeSlices& time, const KnowledgeSpec::Pairs& arrows,
                     const KnowledgeSpec::Pairs& lines, std::vector<Edge> edges = {}) {
  const auto add = [&](const auto& pair, Ends ends) {
    const auto [a, b] = time.latest(names.at(pair.first), names.at(pair.second));
    edges.push_back({a, b, ends});
  };
  for (const auto& pair : arrows) add(pair, kArrow);
  for (const auto& pair : lines) add(pair, kLine);
  return Graph(names, edges);
}

bool has_link(const Graph& graph, Node a, Link link) {
  return std::binary_search(graph.links(a).begin(), graph.links(a).end(), link);
}

}  // namespace

Knowledge::Knowledge(const Names& names, const KnowledgeSpec& spec, TimeSlices time)
    : time_(std::move(time)),
      is_only_time_(spec == KnowledgeSpec{}),
      tier_(names.size(), kNoTier),
      isolated_(names.size()) {
  require_known(names, spec);
  causeless_ = names.at(spec.causeless);
  for (const KnowledgeSpec::Tier& tier : spec.tiers) {
    if (tier.names.empty()) continue;
    for (const Node v : names.at(tier.names)) tier_[v] = static_cast<int>(tiers_.size());
    tiers_.push_back(tier);
  }
  for (Node v = 0; v < names.size() && !tiers_.empty(); ++v) {
    if (tier_[v] == kNoTier && !time_.is_past(v)) untiered_.push_back(v);
  }
  std::vector<Edge> too_late;  // from a timeless node to an earlier tier
  for (const Node v : time_.past()) {
    const int tier = std::exchange(tier_[v], kNoTier);
    for (Node w = 0; w < names.size() && tier > 0 && time_.lag(v) == 0; ++w) {
      if (tier_[w] != kNoTier && tier_[w] < tier) too_late.push_back({v, w, kArrow});
    }
  }
  forbidden_ = graph_of_pairs(names, time_, spec.forbidden, spec.apart, std::move(too_late));
  joined_ = graph_of_pairs(names, time_, spec.required, spec.adjacent);

  std::vector<Edge> edges = joined_.edges();
  for (Edge& edge : edges) {
    if (edge.ends != kLine) continue;
    const bool forwards = permits(edge.from, edge.to, kArrow);
    if (forwards != permits(edge.to, edge.from, kArrow)) edge.ends = forwards ? kArrow : kBackArrow;
  }
  std::erase_if(edges, [](const Edge& edge) { return edge.ends == kLine; });
  ordered_ = Graph(names, edges);
  check_consistency();
}

void Knowledge::check_consistency() const {
  const auto contradiction = [](const std::string& what) {
    fail("the knowledge contradicts itself: {}; drop one of these statements", what);
  };
  const Graph& required = ordered_;
  for (const Edge& edge : joined_.edges()) {
    if (edge.from == edge.to) contradiction("it requires the loop " + joined_.describe(edge));
    if (time_.is_past(edge.to) && (edge.ends == kArrow || time_.is_past(edge.from))) {
      fail("the knowledge requires {}, but with --lags no edge leads into '{}', which is given",
           joined_.describe(edge), joined_.names()[edge.to]);
    }
  }
  const std::vector<Node> rank = topological_ranks(required);
  for (const Edge& edge : required.edges()) {
    if (rank[edge.from] != rank[edge.to]) continue;
    Path cycle = shortest_path(required, edge.to, edge.from, kToChildren);
    cycle.insert(cycle.begin(), edge);
    contradiction("it requires the cycle " + required.describe(cycle));
  }
  if (const Path path = backward_path(required); !path.empty()) {
    contradiction(
        fmt::format("the tiers put {} before {}, which closes a cycle with the required {}",
                    required.names()[path.back().to], required.names()[path.front().from],
                    required.describe(path)));
  }
  for (const Edge& edge : joined_.edges()) {
    if (!permits(edge.from, edge.to, kArrow) &&
        !(edge.ends == kLine && permits(edge.to, edge.from, kArrow))) {
      contradiction(fmt::format("it both requires and forbids {}", joined_.describe(edge)));
    }
  }
}

bool Knowledge::permits(Node a, Node b, std::optional<Ends> ends) const {
  const bool joined = joined_.adjacent(a, b);
  if (!ends) return !joined;
  if (ends == kBackArrow) return permits(b, a, kArrow);
  if (time_.is_past(b) || (time_.is_past(a) && ends != kArrow)) return false;
  if (has_link(joined_, a, {b, kBackArrow}) ||
      (ends != kArrow && has_link(joined_, a, {b, kArrow}))) {
    return false;
  }
  if (has_link(forbidden_, a, {b, kLine}) ||
      (ends == kArrow && has_link(forbidden_, a, {b, kArrow}))) {
    return false;
  }
  if (!joined && (isolated_[a] || isolated_[b])) return false;
  if (contains(causeless_, a) != contains(causeless_, b)) {
    if (ends != kArrow || contains(causeless_, b)) return false;
  } else if (contains(causeless_, a) && ends == kBidirected) {
    return false;
  }
  const int from = tier_[a];
  const int to = tier_[b];
  if (from == kNoTier || to == kNoTier) return true;
  if (from == to) return !tiers_[from].no_edges_within;
  if (ends != kArrow) return ends == kBidirected;
  return from < to && (to == from + 1 || !tiers_[from].causes_only_next);
}

bool Knowledge::allows_any(Node a, Node b, GraphClass family) const {
  if (empty()) return true;
  const std::vector<Ends> types = edge_types(family);
  return std::any_of(types.begin(), types.end(), [&](Ends type) { return permits(a, b, type); });
}

bool Knowledge::requires_arrow(Node a, Node b) const {
  return !empty() && has_link(joined_, a, {b, kArrow});
}

bool Knowledge::precedes(Node a, Node b) const {
  if (time_.is_past(a) != time_.is_past(b)) return time_.is_past(a);
  return !empty() &&
         ((tier_[a] != kNoTier && tier_[a] < tier_[b]) || ordered_.ends(a, b) == kArrow);
}

std::vector<Node> Knowledge::arrange(const Graph& dag, Nodes preferred) const {
  std::vector<Node> wish(dag.size());
  for (Node i = 0; i < std::ssize(preferred); ++i) wish[preferred[i]] = i;
  std::vector<std::size_t> waits_for(dag.size());
  std::vector<NodeSet> by_tier(tiers_.size());
  const auto for_each_child = [&](Node v, const auto& visit) {
    for (const Link& link : dag.links(v)) kToChildren(link) ? visit(link.node) : void();
    if (empty()) return;
    for (const Link& link : ordered_.links(v)) kToChildren(link) ? visit(link.node) : void();
  };
  for (const Node v : preferred) {
    for_each_child(v, [&](Node child) { ++waits_for[child]; });
    ++waits_for[v];  // for its tier to open
    if (tier(v) != kNoTier) by_tier[tier(v)].push_back(v);
  }
  std::priority_queue<Node, std::vector<Node>, std::greater<>> ready;
  const auto release = [&](Node v) {
    if (--waits_for[v] == 0) ready.push(wish[v]);
  };
  std::vector<Node> order;
  for (const Node v : preferred) {
    if (time_.is_past(v)) {
      order.push_back(v);
      for_each_child(v, release);
    } else if (tier(v) == kNoTier) {
      release(v);
    }
  }
  for (std::size_t next_tier = 0, unplaced = 0;;) {
    for (; unplaced == 0 && next_tier < by_tier.size(); ++next_tier) {
      unplaced = by_tier[next_tier].size();
      for (const Node v : by_tier[next_tier]) release(v);
    }
    if (ready.empty()) return order;
    const Node v = order.emplace_back(preferred[ready.top()]);
    ready.pop();
    unplaced -= tier(v) == kNoTier ? 0 : 1;
    for_each_child(v, release);
  }
}

Path Knowledge::backward_path(const Graph& graph) const {
  // From the last tier down, so that each node is reached first from its latest ancestor.
  std::vector<Node> sources = all_nodes(tiers_.empty() ? 0 : graph.size());
  std::stable_sort(sources.begin(), sources.end(),
                   [&](Node a, Node b) { return tier_[a] > tier_[b]; });
  std::vector<bool> seen(sources.size());
  std::vector<Node> stack;
  for (const Node source : sources) {
    if (tier_[source] <= 0) break;
    for (stack.assign(1, source); !stack.empty();) {
      const Node v = stack.back();
      stack.pop_back();
      for (const Link& link : graph.links(v)) {
        if (!kToChildren(link) || seen[link.node]) continue;
        if (tier_[link.node] != kNoTier && tier_[link.node] < tier_[source]) {
          return shortest_path(graph, source, link.node, kToChildren);
        }
        seen[link.node] = true;
        stack.push_back(link.node);
      }
    }
  }
  return {};
}

bool Knowledge::is_obeyed_by(const Graph& member) const {
  if (empty()) return true;
  for (const Graph* graph : {&member, &joined_}) {
    for (const Edge& edge : graph->edges()) {
      if (!permits(edge.from, edge.to, member.ends(edge.from, edge.to))) return false;
    }
  }
  return backward_path(member).empty();
}

}  // namespace sepset
