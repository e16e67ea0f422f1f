// The one storage type for mixed graphs. It holds any graph, even an illegal one with loops or
// several edges on a pair, so that the class checks can say what is wrong. Memory is O(n + m).
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sepset/graph/names.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {

enum class Mark : std::uint8_t { tail, head, circle };

/// The type of an edge as seen from one of its nodes: the mark there, and at the other node.
struct Ends {
  Mark near;
  Mark far;

  constexpr Ends reversed() const { return {far, near}; }
  auto operator<=>(const Ends&) const = default;
};

inline constexpr Ends kArrow{Mark::tail, Mark::head};          // a -> b, seen from a
inline constexpr Ends kBackArrow{Mark::head, Mark::tail};      // a <- b
inline constexpr Ends kLine{Mark::tail, Mark::tail};           // a -- b
inline constexpr Ends kBidirected{Mark::head, Mark::head};     // a <-> b
inline constexpr Ends kCircles{Mark::circle, Mark::circle};    // a @-@ b
inline constexpr Ends kCircleArrow{Mark::circle, Mark::head};  // a @-> b
inline constexpr Ends kCircleTail{Mark::circle, Mark::tail};   // a @-- b

/// "->", "<-", "@->" and so on.
std::string_view symbol(Ends ends);
std::optional<Ends> parse_symbol(std::string_view text);

/// Whether a node at which these two edges meet is a triplex node: one end there is a head, and
/// the other a head or a line. Without `--` edges that is a collider.
constexpr bool is_triplex(Ends one, Ends other) {
  return (one.near == Mark::head && (other.near == Mark::head || other == kLine)) ||
         (one == kLine && other.near == Mark::head);
}

/// An edge as seen from one of its nodes; `node` is the other.
struct Link {
  Node node;
  Ends ends;

  auto operator<=>(const Link&) const = default;
};

struct Edge {
  Node from;
  Node to;
  Ends ends;  ///< Seen from `from`.

  /// The same edge in one of the six written forms: `->`, `@->`, `@--`, or a symmetric one from
  /// the lower node.
  Edge canonical() const;
  auto operator<=>(const Edge&) const = default;
};

/// Two nodes, the lower one first.
using Pair = std::pair<Node, Node>;
inline Pair pair_of(Node a, Node b) { return {std::min(a, b), std::max(a, b)}; }

/// Consecutive edges: each starts where the one before ends.
using Path = std::vector<Edge>;

class Graph {
 public:
  Graph() = default;
  /// Repeated edges merge.
  explicit Graph(Names names, std::span<const Edge> edges = {});

  Node size() const { return names_.size(); }
  const Names& names() const { return names_; }

  /// Sorted by the other node.
  std::span<const Link> links(Node v) const { return links_[v]; }

  /// The position of the first edge to b in links(a), or of where it would be.
  std::size_t position(Node a, Node b) const {
    const auto& links = links_[a];
    return std::lower_bound(links.begin(), links.end(), b,
                            [](const Link& link, Node v) { return link.node < v; }) -
           links.begin();
  }

  /// The (first) edge between a and b, seen from a.
  std::optional<Ends> ends(Node a, Node b) const {
    const std::size_t i = position(a, b);
    if (i == links_[a].size() || links_[a][i].node != b) return std::nullopt;
    return links_[a][i].ends;
  }

  bool adjacent(Node a, Node b) const { return ends(a, b).has_value(); }

  NodeSet adjacents(Node v) const;
  NodeSet linked(Node v, Ends ends) const;
  NodeSet parents(Node v) const { return linked(v, kBackArrow); }
  NodeSet neighbours(Node v) const { return linked(v, kLine); }
  NodeSet spouses(Node v) const { return linked(v, kBidirected); }

  /// Each edge once, in canonical form, sorted.
  std::vector<Edge> edges() const;
  std::size_t edge_count() const;
  bool has_edge_type(Ends ends) const;
  bool has_circles() const;

  /// Adds, retypes or (with nullopt) removes the edge of a pair that has at most one.
  void set(Node a, Node b, std::optional<Ends> ends);

  /// The same adjacencies, all of one symmetric type.
  Graph skeleton(Ends ends = kLine) const;
  /// The subgraph on a set of nodes. Node i of the result is nodes[i].
  Graph induced(Nodes nodes) const;

  /// "A -> B <-> C".
  std::string describe(const Path& path) const;
  std::string describe(const Edge& edge) const { return describe(Path{edge}); }

  bool operator==(const Graph&) const = default;

 private:
  Names names_;
  std::vector<std::vector<Link>> links_;
};

/// Calls visit(a, b, c) with a < c for each unshielded triple whose middle node is b.
template <class Visit>
void for_each_unshielded(const Graph& graph, Node b, Visit&& visit) {
  const auto links = graph.links(b);
  for (std::size_t i = 0; i < links.size(); ++i) {
    throw_if_cancelled();
    for (std::size_t j = i + 1; j < links.size(); ++j) {
      if (!graph.adjacent(links[i].node, links[j].node)) visit(links[i], b, links[j]);
    }
  }
}

}  // namespace sepset
