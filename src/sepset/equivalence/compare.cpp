#include "sepset/equivalence/compare.hpp"

namespace sepset {
namespace {

std::optional<double> ratio(std::size_t part, std::size_t whole) {
  if (whole == 0) return std::nullopt;
  return static_cast<double>(part) / static_cast<double>(whole);
}

// An illegal graph may have several.
std::span<const Link> links_between(const Graph& graph, Node a, Node b) {
  const std::size_t first = graph.position(a, b);
  return graph.links(a).subspan(first, graph.position(a, b + 1) - first);
}

bool has_head_at(const Graph& graph, Node a, Node b) {
  return std::ranges::any_of(links_between(graph, a, b),
                             [](const Link& link) { return link.ends.near == Mark::head; });
}

void record(Tally& tally, bool in_truth, bool in_learned) {
  if (in_truth && in_learned) {
    ++tally.true_positives;
  } else if (in_learned) {
    ++tally.false_positives;
  } else if (in_truth) {
    ++tally.false_negatives;
  }
}

bool is_chain_kind(Kind kind) {
  return kind == Kind::mamp || kind == Kind::amp || kind == Kind::mvr;
}

// What an edge can add to a triplex at one of its ends.
class TriplexEnds {
 public:
  explicit TriplexEnds(const Diagram& diagram)
      : graph_(diagram.graph),
        lines_count_(diagram.kind ? is_chain_kind(*diagram.kind) : !graph_.has_circles()) {}

  /// A head, a line, or for anything else a tail.
  Ends at(Node b, Node a) const {
    if (has_head_at(graph_, b, a)) return kBackArrow;
    return lines_count_ && graph_.ends(b, a) == kLine ? kLine : kArrow;
  }

  const Graph& graph() const { return graph_; }

 private:
  const Graph& graph_;
  bool lines_count_;
};

// Calls visit(a, c) with a < c for the adjacent pairs within a set.
template <class Visit>
void for_each_adjacent_pair(const Graph& graph, const NodeSet& nodes, Visit&& visit) {
  for (const Node a : nodes) {
    const bool is_hub = graph.links(a).size() > nodes.size();
    for (const Node c : is_hub ? nodes : graph.adjacents(a)) {
      if (a < c && contains(nodes, c) && graph.adjacent(a, c)) visit(a, c);
    }
  }
}

// The pairs of edges at b that meet as a triplex in both graphs, less those that either shields.
std::size_t common_triplexes_at(const TriplexEnds& g, const TriplexEnds& h, Node b) {
  using Types = std::pair<Ends, Ends>;
  const auto types = [&](Node a) { return Types{g.at(b, a), h.at(b, a)}; };
  const auto in_both = [](const Types& x, const Types& y) {
    return is_triplex(x.first, y.first) && is_triplex(x.second, y.second);
  };
  NodeSet nodes;
  std::map<Types, std::size_t> earlier;
  std::size_t count = 0;
  for (const Node a : g.graph().adjacents(b)) {
    const Types own = types(a);
    if (a == b || own.first == kArrow || own.second == kArrow) continue;
    nodes.push_back(a);
    for (const auto& [other, number] : earlier) count += in_both(own, other) ? number : 0;
    ++earlier[own];
  }
  for_each_adjacent_pair(g.graph(), nodes, [&](Node a, Node c) {
    if (in_both(types(a), types(c))) --count;
  });
  for_each_adjacent_pair(h.graph(), nodes, [&](Node a, Node c) {
    if (!g.graph().adjacent(a, c) && in_both(types(a), types(c))) --count;
  });
  return count;
}

std::size_t common_triplexes(const TriplexEnds& g, const TriplexEnds& h) {
  std::size_t count = 0;
  for (Node b = 0; b < g.graph().size(); ++b) count += common_triplexes_at(g, h, b);
  return count;
}

}  // namespace

std::optional<double> Tally::precision() const {
  return ratio(true_positives, true_positives + false_positives);
}

std::optional<double> Tally::recall() const {
  return ratio(true_positives, true_positives + false_negatives);
}

std::optional<double> Tally::f1() const {
  return ratio(2 * true_positives, 2 * true_positives + false_positives + false_negatives);
}

Accuracy compare(const Diagram& truth, const Diagram& learned) {
  const Graph& g = truth.graph;
  const Graph& h = learned.graph;
  require_same_nodes(g.names(), h.names());
  Accuracy accuracy;
  for (Node a = 0; a < g.size(); ++a) {
    for (const Node b : unite(g.adjacents(a), h.adjacents(a))) {
      record(accuracy.arrowhead, has_head_at(g, a, b), has_head_at(h, a, b));
      if (b < a) continue;
      record(accuracy.adjacency, g.adjacent(a, b), h.adjacent(a, b));
      if (!std::ranges::equal(links_between(g, a, b), links_between(h, a, b))) ++accuracy.shd;
    }
  }
  const TriplexEnds true_ends(truth);
  const TriplexEnds learned_ends(learned);
  const std::size_t both = common_triplexes(true_ends, learned_ends);
  accuracy.triplex = {both, common_triplexes(learned_ends, learned_ends) - both,
                      common_triplexes(true_ends, true_ends) - both};
  return accuracy;
}

GraphClass comparison_class(const Model& truth, std::optional<Kind> learned) {
  if (!learned) return default_class(truth);
  const GraphClass family = traits_of(*learned).family;
  return one_member(truth, family) ? family : default_class(truth);
}

}  // namespace sepset
