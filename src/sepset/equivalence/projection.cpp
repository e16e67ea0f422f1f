#include "sepset/equivalence/projection.hpp"

#include "sepset/graph/diagram.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

void require_few_edges(const std::vector<Edge>& edges) {
  if (edges.size() > DiagramBuilder::kMostEdges) {
    fail("the projection of this graph, or its MAG, has more edges than the limit of {}",
         DiagramBuilder::kMostEdges);
  }
}

// The same nodes, with the hidden ones left without edges.
Graph bypass_hidden(const Graph& admg, Nodes hidden) {
  std::vector<bool> is_hidden(admg.size());
  for (const Node v : hidden) is_hidden[v] = true;
  const auto through_hidden = [&](Ends direction) {
    return
        [&, direction](const Link& link) { return link.ends == direction && is_hidden[link.node]; };
  };
  Reach up(admg.size());
  Reach down(admg.size());
  std::vector<Edge> edges;
  std::vector<Node> forks;  // hidden nodes from which a path back to v ends in a head
  for (Node v = 0; v < admg.size(); ++v) {
    if (is_hidden[v]) continue;
    const std::ptrdiff_t first = std::ssize(edges);
    forks.clear();
    for (const Node u : up.from(admg, v, through_hidden(kBackArrow))) {
      if (u != v) forks.push_back(u);
      for (const auto& [w, ends] : admg.links(u)) {
        if (ends == kArrow || w == v) continue;
        if (!is_hidden[w] && (ends != kBidirected || w > v)) edges.push_back({v, w, ends});
        if (is_hidden[w] && ends == kBidirected) forks.push_back(w);
      }
    }
    for (const Node u : down.from(admg, forks, through_hidden(kArrow))) {
      for (const auto& [w, ends] : admg.links(u)) {
        if (ends == kArrow && !is_hidden[w] && w > v) edges.push_back({v, w, kBidirected});
      }
    }
    std::sort(edges.begin() + first, edges.end());
    edges.erase(std::unique(edges.begin() + first, edges.end()), edges.end());
    require_few_edges(edges);
  }
  return Graph(admg.names(), edges);
}

// Replaces each a -- b by a -> s <- b, with a new selected node s after the others.
Graph explain_lines(const Graph& graph, std::vector<Node>& selected) {
  std::vector<Edge> edges;
  Node count = graph.size();
  for (const Edge& edge : graph.edges()) {
    if (edge.ends != kLine) {
      edges.push_back(edge);
      continue;
    }
    edges.insert(edges.end(), {{edge.from, count, kArrow}, {edge.to, count, kArrow}});
    selected.push_back(count++);
  }
  return Graph(Names::numbered(count), edges);
}

Graph edges_of_type(const Graph& graph, Ends type) {
  std::vector<Edge> edges = graph.edges();
  std::erase_if(edges, [&](const Edge& edge) { return edge.ends != type; });
  return Graph(graph.names(), edges);
}

// Finds the pairs joined by a path whose inner nodes are all colliders, and ancestors of an end or
// of a selected node.
class InducedEdges {
 public:
  InducedEdges(const Graph& admg, Nodes selected)
      : graph_(admg),
        arrows_(edges_of_type(admg, kArrow)),
        spouses_(edges_of_type(admg, kBidirected)),
        rank_(topological_ranks(arrows_)),
        joined_(admg.size()),
        above_selected_(admg.size()),
        above_v_(admg.size()),
        above_w_(admg.size()),
        district_(admg.size()),
        below_(admg.size()),
        leads_to_(admg.size()),
        in_district_(admg.size()),
        is_queued_(admg.size()) {
    above_selected_.from(admg, selected, kToParents);
  }

  // The edges whose end at v is a head, and those with two tails to a lower node.
  void add_edges_at(Node v, std::vector<Edge>& edges) {
    const bool selects = above_selected_.has(v);
    const auto links = graph_.links(v);
    const bool has_spouse = std::any_of(links.begin(), links.end(), kToSpouses);
    above_v_.from(arrows_, v,
                  [&](const Link& link) { return has_spouse && beyond_selected(link); });
    std::vector<Node> seeds{v};
    for (const Link& link : links) {
      if (kToChildren(link) && above_selected_.has(link.node)) seeds.push_back(link.node);
    }
    joined_.clear();
    const auto add_tail_at = [&](Node u) {
      if ((selects ? u < v : u != v) && joined_.add(u))
        edges.push_back({u, v, selects ? kLine : kArrow});
    };
    std::vector<Node> exits;
    for (const Node u : district_.from(graph_, seeds, [&](const Link& link) {
           return kToSpouses(link) && is_above_v(link.node);
         })) {
      add_tail_at(u);
      for (const auto& [w, ends] : graph_.links(u)) {
        if (ends == kBackArrow) add_tail_at(w);
        if (ends == kBidirected && !is_above_v(w)) exits.push_back(w);
      }
    }
    if (selects || exits.empty()) return;
    drop_descendants(v, exits);
    // A path to a w that is no ancestor leaves v's district at an ancestor of w.
    std::vector<Node> others = below_.from(arrows_, exits, kToChildren);
    std::erase_if(
        others, [&](Node w) { return w < v || std::ranges::none_of(graph_.links(w), kToSpouses); });
    for (std::size_t i = 0; i < others.size(); i += kAtATime)
      add_heads(v, Nodes(others).subspan(i, std::min(kAtATime, others.size() - i)), edges);
  }

 private:
  // A bit for each of the nodes that are tried together as spouses.
  using Bits = std::uint64_t;
  static constexpr std::size_t kAtATime = 64;

  bool beyond_selected(const Link& link) const {
    return kToParents(link) && !above_selected_.has(link.node);
  }
  bool is_above_v(Node u) const { return above_v_.has(u) || above_selected_.has(u); }

  void drop_descendants(Node v, std::vector<Node>& nodes) {
    Node last = rank_[v];
    for (const Node w : nodes) last = std::max(last, rank_[w]);
    below_.from(arrows_, v,
                [&](const Link& link) { return kToChildren(link) && rank_[link.node] <= last; });
    std::erase_if(nodes, [&](Node w) { return below_.has(w); });
  }

  // Adds v <-> w for each of these that is no descendant of v, and in its district among the
  // ancestors of the two.
  void add_heads(Node v, Nodes others, std::vector<Edge>& edges) {
    std::vector<Node> above =
        above_w_.from(arrows_, others, [&](const Link& link) { return beyond_selected(link); });
    std::ranges::sort(above, std::greater(), [&](Node u) { return rank_[u]; });
    for (std::size_t i = 0; i < others.size(); ++i) leads_to_[others[i]] = Bits{1} << i;
    for (const Node u : above) {
      for (const Link& link : arrows_.links(u)) {
        if (beyond_selected(link)) leads_to_[link.node] |= leads_to_[u];
      }
    }
    Bits spouses = 0;
    Bits open = 0;
    for (std::size_t i = 0; i < others.size(); ++i)
      (graph_.adjacent(v, others[i]) ? spouses : open) |= (Bits{1} << i) & ~leads_to_[v];
    const std::vector<Node> reached = search_district(v, open);
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (((spouses | in_district_[others[i]]) >> i & 1) != 0)
        edges.push_back({v, others[i], kBidirected});
    }
    for (const Node u : above) leads_to_[u] = 0;
    for (const Node u : reached) in_district_[u] = 0;
  }

  // Fills in_district_ for these bits, and returns the nodes that have any.
  std::vector<Node> search_district(Node v, Bits open) {
    if (open == 0) return {};
    std::vector<Node> queue{v};
    in_district_[v] = open;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const Node u = queue[i];
      is_queued_[u] = false;
      for (const Link& link : spouses_.links(u)) {
        const Node w = link.node;
        const Bits more = in_district_[u] & ~in_district_[w];
        const Bits gained = more == 0 || is_above_v(w) ? more : more & leads_to_[w];
        if (gained == 0) continue;
        in_district_[w] |= gained;
        if (!is_queued_[w]) queue.push_back(w);
        is_queued_[w] = true;
      }
    }
    return queue;
  }

  const Graph& graph_;
  Graph arrows_;  // so that a search for ancestors does not look at the spouses of a hub
  Graph spouses_;
  std::vector<Node> rank_;
  Marker joined_;
  Reach above_selected_;
  Reach above_v_;
  Reach above_w_;
  Reach district_;
  Reach below_;
  std::vector<Bits> leads_to_;     // those of which a node is an ancestor
  std::vector<Bits> in_district_;  // those for which it is in the district
  std::vector<bool> is_queued_;
};

}  // namespace

Graph latent_projection(const Graph& admg, Nodes hidden) {
  return bypass_hidden(admg, hidden).induced(subtract(all_nodes(admg.size()), hidden));
}

Graph to_mag(const Graph& graph, Nodes hidden, Nodes selected) {
  std::vector<Node> given(selected.begin(), selected.end());
  Graph admg = graph.has_edge_type(kLine) ? explain_lines(graph, given) : graph;
  if (!hidden.empty()) admg = bypass_hidden(admg, hidden);
  const NodeSet observed = subtract(all_nodes(graph.size()), unite(hidden, selected));
  if (given.empty() && belongs_to(admg, GraphClass::mag)) return admg.induced(observed);
  InducedEdges induced(admg, given);
  std::vector<Edge> edges;
  for (const Node v : observed) {
    induced.add_edges_at(v, edges);
    require_few_edges(edges);
  }
  std::erase_if(edges, [&](const Edge& edge) { return edge.from >= graph.size(); });
  Graph mag(graph.names(), edges);
  return std::ssize(observed) == graph.size() ? mag : mag.induced(observed);
}

}  // namespace sepset
