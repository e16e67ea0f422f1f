#include "sepset/simulate/random_graph.hpp"

#include <unordered_set>

#include "sepset/graph/diagram.hpp"
#include "sepset/graph/inducing_paths.hpp"
#include "sepset/run/cancellation.hpp"

// Until the last step, a node is its position in the hidden order, and edges lead from the earlier
// node to the later one.
namespace sepset {
namespace {

using Count = std::int64_t;

constexpr double kSidewaysShare = 0.4;    // of a chain graph's edges
constexpr double kBidirectedShare = 0.3;  // of an ADMG's edges
constexpr double kUndirectedShare = 0.4;  // of an ancestral graph's nodes

Count binomial_draw(Count trials, double probability, Random& random) {
  Count hits = 0;
  for (Count i = 0; i < trials; ++i) hits += random.chance(probability) ? 1 : 0;
  return hits;
}

// The pairs a, b with low[b] <= a < high[b].
class PairPool {
 public:
  PairPool(std::vector<Node> low, Nodes high) : low_(std::move(low)), first_(1, 0) {
    for (std::size_t b = 0; b < high.size(); ++b) first_.push_back(size() + high[b] - low_[b]);
  }

  explicit PairPool(Node nodes) : PairPool(std::vector<Node>(nodes, 0), all_nodes(nodes)) {}

  Count size() const { return first_.back(); }

  // Appends distinct pairs, by Floyd's sampling, sorted by their later node.
  void draw(Count count, Ends ends, Random& random, std::vector<Edge>& edges) const {
    std::unordered_set<Count> seen(count);
    for (Count last = size() - count; last < size(); ++last) {
      throw_if_cancelled();
      if (!seen.insert(random.below(last + 1)).second) seen.insert(last);
    }
    std::vector<Count> drawn(seen.begin(), seen.end());
    std::sort(drawn.begin(), drawn.end());
    Node b = 0;
    for (const Count index : drawn) {
      while (first_[b + 1] <= index) ++b;
      edges.push_back({static_cast<Node>(low_[b] + index - first_[b]), b, ends});
    }
  }

 private:
  std::vector<Node> low_;
  std::vector<Count> first_;
};

// About `share` of the edges get the type `ends` and come from `others`; the rest are arrows.
std::vector<Edge> arrows_and_others(const PairPool& arrows, const PairPool& others, Ends ends,
                                    double share, Count count, Random& random) {
  const Count other_count =
      std::clamp(binomial_draw(count, share, random), count - arrows.size(), others.size());
  std::vector<Edge> edges;
  others.draw(other_count, ends, random, edges);
  arrows.draw(count - other_count, kArrow, random, edges);
  return edges;
}

// The first node of each node's block. A block now and then runs on, so any size can occur.
std::vector<Node> random_blocks(Node nodes, Random& random) {
  const Node usual = std::min(7, nodes / 2 + 1);
  std::vector<Node> start;
  for (Node first = 0; first < nodes; first = static_cast<Node>(start.size())) {
    Node size = 1 + random.below(usual);
    while (random.chance(0.03)) ++size;
    start.resize(std::min(nodes, first + size), first);
  }
  return start;
}

// Splits each block into groups, with `--` inside a group and `<->` between groups, which gives C2.
// A node that breaks C3 then leaves its group.
void split_blocks(std::vector<Edge>& edges, Nodes start, const Names& names, Random& random) {
  const Graph graph(names, edges);
  std::vector<Node> group(start.size());
  for (Node v = 0; v < graph.size(); ++v) {
    const bool alone = v == start[v] || random.chance(0.22);
    group[v] = alone ? v : group[start[v] + random.below(v - start[v])];
  }
  const auto breaks_c3 = [&](Node v) {
    const NodeSet beside = graph.neighbours(v);
    NodeSet lines = beside;
    std::erase_if(lines, [&](Node u) { return group[u] != group[v]; });
    return lines.size() < beside.size() &&
           any_subset(lines, 2, [&](Nodes two) { return !graph.adjacent(two[0], two[1]); });
  };
  for (std::vector<Node> unchecked = all_nodes(graph.size()); !unchecked.empty();) {
    const Node v = unchecked.back();
    unchecked.pop_back();
    throw_if_cancelled();
    if (!breaks_c3(v)) continue;
    group[v] = graph.size() + v;
    for (const Node u : graph.neighbours(v)) unchecked.push_back(u);
  }
  for (Edge& edge : edges) {
    if (edge.ends == kLine && group[edge.from] != group[edge.to]) edge.ends = kBidirected;
  }
}

std::vector<Edge> chain_edges(GraphClass family, const Names& names, Count count, Random& random) {
  const std::vector<Node> start = random_blocks(names.size(), random);
  const PairPool between(std::vector<Node>(names.size(), 0), start);
  const PairPool inside(start, all_nodes(names.size()));
  const Ends sideways = family == GraphClass::mvr ? kBidirected : kLine;
  auto edges = arrows_and_others(between, inside, sideways, kSidewaysShare, count, random);
  if (family == GraphClass::mamp) split_blocks(edges, start, names, random);
  return edges;
}

// Marks the ancestors of v, unless that takes more than `budget` steps. Returns whether it did.
bool mark_few_ancestors(const std::vector<std::vector<Node>>& parents, Node v, double budget,
                        Marker& marked) {
  marked.clear();
  std::vector<Node> found{v};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Node p : parents[found[i]]) {
      if (--budget < 0) return false;
      if (marked.add(p)) found.push_back(p);
    }
  }
  return true;
}

// Retypes some arrows of a DAG, which are sorted by their child.
void make_ancestral(std::vector<Edge>& edges, Node nodes, Random& random) {
  const Count undirected = binomial_draw(nodes, kUndirectedShare, random);
  std::vector<std::vector<Node>> parents(nodes);
  Marker marked(nodes);
  for (auto edge = edges.begin(); edge != edges.end();) {
    const Node v = edge->to;
    throw_if_cancelled();
    std::vector<Edge*> candidates;
    for (; edge != edges.end() && edge->to == v; ++edge) {
      if (v < undirected) {
        edge->ends = kLine;
      } else if (edge->from >= undirected && random.chance(0.6)) {
        candidates.push_back(&*edge);
      } else {
        parents[v].push_back(edge->from);
      }
    }
    if (candidates.empty()) continue;
    // The budget is small on average, but has no bound that would rule a graph out.
    const bool known = mark_few_ancestors(parents, v, 100 / random.uniform(), marked);
    for (Edge* candidate : candidates) {
      if (known && !marked.has(candidate->from)) {
        candidate->ends = kBidirected;
      } else {
        parents[v].push_back(candidate->from);
      }
    }
  }
}

std::vector<Edge> ordered_edges(GraphClass family, const Names& names, Count count,
                                Random& random) {
  if (is_chain_class(family) && family != GraphClass::dag) {
    return chain_edges(family, names, count, random);
  }
  const PairPool pairs(names.size());
  if (family == GraphClass::admg) {
    return arrows_and_others(pairs, pairs, kBidirected, kBidirectedShare, count, random);
  }
  std::vector<Edge> edges;
  pairs.draw(count, kArrow, random, edges);
  if (family != GraphClass::dag) make_ancestral(edges, names.size(), random);
  return edges;
}

Count asked_edge_count(GraphClass family, Node nodes, double degree) {
  if (nodes < 1 || nodes > DiagramBuilder::kMostNodes) {
    fail("a random graph has from 1 to {} nodes, not {}", DiagramBuilder::kMostNodes, nodes);
  }
  const Node most = (nodes - 1) * (family == GraphClass::admg ? 2 : 1);
  if (!(degree >= 0 && degree <= most)) {
    fail("with {}, the degree must be from 0 to {}, not {}", counted(nodes, "node"), most, degree);
  }
  const Count count = std::llround(nodes * degree / 2);
  if (count > static_cast<Count>(DiagramBuilder::kMostEdges)) {
    fail("that makes {} edges, and the limit is {}; ask for fewer nodes or a lower degree", count,
         DiagramBuilder::kMostEdges);
  }
  return count;
}

}  // namespace

Graph random_graph(GraphClass family, Node nodes, double degree, Random& random) {
  const Count count = asked_edge_count(family, nodes, degree);
  const Names names = Names::numbered(nodes);
  std::vector<Edge> edges = ordered_edges(family, names, count, random);
  std::vector<Node> node_at = all_nodes(nodes);
  random.shuffle(node_at);
  for (Edge& edge : edges) edge = {node_at[edge.from], node_at[edge.to], edge.ends};
  Graph graph(names, edges);
  if (family == GraphClass::mag) return maximal_completion(graph);
  return graph;
}

}  // namespace sepset
