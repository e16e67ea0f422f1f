// Searches along chosen kinds of edges. All take time linear in what they visit, and none recurses.
// Where the next edge depends on the walk so far, use reachability.hpp.
#pragma once

#include <functional>

#include "sepset/graph/graph.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {

// Which links a search follows.
inline constexpr auto kToParents = [](const Link& link) { return link.ends == kBackArrow; };
inline constexpr auto kToChildren = [](const Link& link) { return link.ends == kArrow; };
inline constexpr auto kToNeighbours = [](const Link& link) { return link.ends == kLine; };
inline constexpr auto kToSpouses = [](const Link& link) { return link.ends == kBidirected; };
inline constexpr auto kToAnteriors = [](const Link& link) { return link.ends.far == Mark::tail; };
inline constexpr auto kSideways = [](const Link& link) { return link.ends.near == link.ends.far; };
inline constexpr auto kAnyLink = [](const Link&) { return true; };

/// A breadth-first search whose memory is kept between runs, so that a run costs only what it
/// visits.
class Reach {
 public:
  explicit Reach(Node count) : seen_(count) {}

  /// The sources and all that they reach, in the order found. Valid until the next run.
  template <class Follow>
  const std::vector<Node>& from(const Graph& graph, Nodes sources, Follow&& follow) {
    throw_if_cancelled();
    seen_.clear();
    found_.clear();
    for (const Node v : sources) {
      if (seen_.add(v)) found_.push_back(v);
    }
    for (std::size_t i = 0; i < found_.size(); ++i) {
      for (const Link& link : graph.links(found_[i])) {
        if (follow(link) && seen_.add(link.node)) found_.push_back(link.node);
      }
    }
    return found_;
  }

  template <class Follow>
  const std::vector<Node>& from(const Graph& graph, Node source, Follow&& follow) {
    return from(graph, Nodes(&source, 1), follow);
  }

  /// Whether the last run found this node.
  bool has(Node v) const { return seen_.has(v); }

 private:
  Marker seen_;
  std::vector<Node> found_;
};

/// These include the nodes themselves. Anteriors follow `->` backwards and `--` either way.
NodeSet ancestors(const Graph& graph, Nodes nodes);
NodeSet anteriors(const Graph& graph, Nodes nodes);

using LinkFilter = std::function<bool(const Link&)>;

/// A shortest path over the links that pass, or an empty one if there is none.
Path shortest_path(const Graph& graph, Node from, Node to, const LinkFilter& follow);

/// Each node's component under a symmetric filter. Components are numbered by their lowest node.
std::vector<Node> components(const Graph& graph, const LinkFilter& follow);

/// The nodes of each component, given each node's number.
std::vector<NodeSet> group_by(std::span<const Node> component);

/// Each node's strong component (Tarjan 1972), numbered so that no arc leads to a lower number.
/// `is_arc(v, i)` says whether the i-th link of v is an arc out of v.
std::vector<Node> strong_components(const Graph& graph,
                                    const std::function<bool(Node, std::size_t)>& is_arc);

/// Ranks that rise along every `->` that is on no directed cycle.
std::vector<Node> topological_ranks(const Graph& graph);

/// The nodes sorted by such ranks, parents first.
std::vector<Node> topological_order(const Graph& graph);

}  // namespace sepset
