#include "sepset/equivalence/separator.hpp"

#include "sepset/equivalence/pairwise.hpp"

namespace sepset {
namespace {

class SeparatorSearch {
 public:
  SeparatorSearch(const Graph& graph, Node x, Node y, const NodeSet& include)
      : graph_(graph),
        x_(x),
        y_(y),
        include_(include),
        component_(components(graph, kToNeighbours)) {
    has_head_.resize(graph.size());
    for (Node v = 0; v < graph.size(); ++v) {
      for (const Link& link : graph.links(v)) {
        if (link.ends.near == Mark::head) has_head_[component_[v]] = true;
      }
    }
    for (Node v = 0; v < graph.size() && !line_meets_head_; ++v)
      line_meets_head_ = has_head_[component_[v]] && !graph.neighbours(v).empty();
  }

  bool separates(Nodes given) const { return separated(graph_, x_, y_, given); }

  // A separator among the allowed nodes, which include those that are required.
  std::optional<NodeSet> find_within(const NodeSet& allowed) {
    const NodeSet ends = with(with(include_, x_), y_);
    const NodeSet doubtful = subtract(intersect(anteriors(graph_, ends), allowed), harmless(ends));
    NodeSet found;
    const auto works = [&](Nodes chosen) {
      if (line_meets_head_ && (work_ += graph_.size() + 20) > kMostSeparatorWork) {
        fail(
            "the search for a separator passed its limit of {:g} steps: where an arrowhead meets a "
            "-- edge, a node may open or close a path; settle some nodes with --include or "
            "--exclude",
            kMostSeparatorWork);
      }
      found = intersect(harmless(unite(ends, chosen)), allowed);
      return separates(found);
    };

    if (works({})) return found;
    if (doubtful.empty() || always_connected(allowed)) return std::nullopt;
    for (std::size_t size = 1; size <= doubtful.size(); ++size) {
      if (any_subset(doubtful, size, works)) return found;
    }
    return std::nullopt;
  }

  // Among anteriors, trimming alone leaves a minimal set, unless a line meets a head.
  NodeSet minimize(NodeSet given) {
    given = trimmed(graph_, {x_, y_, std::move(given)}, include_).given;
    for (bool shrunk = line_meets_head_; shrunk;) {
      shrunk = false;
      for (const Node v : subtract(given, include_)) {
        if (!contains(given, v)) continue;
        if (std::optional<NodeSet> smaller = find_within(without(given, v))) {
          given = std::move(*smaller);
          shrunk = true;
        }
      }
    }
    return given;
  }

 private:
  // The ancestors, with their whole components of lines where those have no head.
  NodeSet harmless(Nodes nodes) const {
    return to_set(Reach(graph_.size()).from(graph_, nodes, [&](const Link& link) {
      return kToParents(link) || (kToNeighbours(link) && !has_head_[component_[link.node]]);
    }));
  }

  // Whether a path is open that avoids every node that is allowed but not required.
  bool always_connected(const NodeSet& allowed) const {
    const NodeSet optional = subtract(allowed, include_);
    std::vector<Edge> edges = graph_.edges();
    std::erase_if(edges, [&](const Edge& edge) {
      return contains(optional, edge.from) || contains(optional, edge.to);
    });
    return !separated(Graph(graph_.names(), edges), x_, y_, include_);
  }

  const Graph& graph_;
  Node x_;
  Node y_;
  const NodeSet& include_;
  std::vector<Node> component_;
  std::vector<bool> has_head_;
  bool line_meets_head_ = false;
  double work_ = 0;
};

}  // namespace

std::optional<NodeSet> minimal_separator(const Model& model, Node x, Node y, const NodeSet& include,
                                         const NodeSet& exclude) {
  const Graph& graph = model.graph;
  require_disjoint(graph.names(), std::array{x}, std::array{y}, include);
  if (const NodeSet both = intersect(include, exclude); !both.empty()) {
    fail("'{}' is both included and excluded", graph.names()[both[0]]);
  }
  if (graph.adjacent(x, y)) return std::nullopt;
  SeparatorSearch search(graph, x, y, include);
  if (is_chain_class(model.family)) {
    const NodeSet local = PairwiseStatements(graph, model.family).of(x, y).given;
    const NodeSet start = unite(subtract(local, exclude), include);
    if (search.separates(start)) return search.minimize(start);
  }
  const std::optional<NodeSet> found =
      search.find_within(subtract(all_nodes(graph.size()), with(with(exclude, x), y)));
  return found ? std::optional(search.minimize(*found)) : std::nullopt;
}

Statement trimmed(const Graph& graph, Statement statement, Nodes keep) {
  for (const Node end : {statement.x, statement.y}) {
    const std::vector<bool> reached = connected_to(graph, end, statement.given);
    std::erase_if(statement.given, [&](Node v) { return !reached[v] && !contains(keep, v); });
  }
  return statement;
}

}  // namespace sepset
