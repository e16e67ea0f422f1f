#include "sepset/causal/distances.hpp"

#include <bit>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/graph/classes.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Each bit, or lane, belongs to one question. A `LaneSets` holds one set of nodes for each lane.
using Lanes = std::uint64_t;
using LaneSets = std::vector<Lanes>;
constexpr Node kLaneCount = 64;

std::size_t lanes_in(Lanes lanes) { return lanes == 0 ? 0 : std::popcount(lanes); }

// The lanes of the block of nodes that starts at `first`: each has one of them.
LaneSets block_of_exposures(Node first, Node count) {
  LaneSets sets(count);
  for (Node v = first; v < std::min(first + kLaneCount, count); ++v) {
    sets[v] = Lanes{1} << (v - first);
  }
  return sets;
}

// The links of one type, packed, with the nodes renumbered so that `order` counts up.
class PackedLinks {
 public:
  PackedLinks(const Graph& graph, Ends ends, Nodes order, Nodes place) : first_{0} {
    first_.reserve(order.size() + 1);
    for (const Node v : order) {
      for (const Link& link : graph.links(v)) {
        if (link.ends == ends) nodes_.push_back(place[link.node]);
      }
      first_.push_back(nodes_.size());
    }
  }

  Nodes operator[](Node v) const {
    return Nodes(nodes_).subspan(first_[v], first_[v + 1] - first_[v]);
  }

  // Adds the lanes at each node that v links to.
  void send(Node v, Lanes lanes, LaneSets& sets) const {
    if (lanes == 0) return;
    for (const Node u : (*this)[v]) sets[u] |= lanes;
  }

 private:
  std::vector<std::size_t> first_;
  std::vector<Node> nodes_;
};

// What a DAG or CPDAG says of the effects of each lane's exposure.
struct LaneEffects {
  LaneSets possible;      // the exposure and its possible descendants
  LaneSets unidentified;  // those that a possibly directed path reaches that starts with a line
};

// A DAG or CPDAG under a given numbering of its nodes.
class LaneGraph {
 public:
  LaneGraph(const DagOrCpdag& graph, Nodes order, Nodes place)
      : parents_(graph.graph, kBackArrow, order, place),
        children_(graph.graph, kArrow, order, place),
        downwards_(topological_order(graph.member)),
        component_(order.size()),
        components_(group_by(components(graph.graph, kToNeighbours))) {
    for (Node& v : downwards_) v = place[v];
    for (Node i = 0; i < std::ssize(components_); ++i) {
      for (Node& v : components_[i]) component_[v = place[v]] = i;
    }
  }

  // For the block of exposures that starts at `first`. The nodes that lines connect share their
  // parents, so a possibly directed path needs lines only at its start.
  LaneEffects effects(Node first, const LaneSets& exposures) const {
    LaneEffects effects{exposures, LaneSets(exposures.size())};
    for (Node x = first; x < first + kLaneCount && x < std::ssize(exposures); ++x) {
      for (const Node v : components_[component_[x]]) {
        effects.possible[v] |= exposures[x];
        if (v != x) effects.unidentified[v] |= exposures[x];
      }
    }
    for (const Node v : downwards_) {
      if (effects.possible[v] == 0) continue;
      children_.send(v, effects.possible[v], effects.possible);
      children_.send(v, effects.unidentified[v], effects.unidentified);
    }
    return effects;
  }

  LaneSets parents(const LaneSets& sets) const {
    LaneSets found(sets.size());
    for (Node v = 0; v < std::ssize(sets); ++v) parents_.send(v, sets[v], found);
    return found;
  }

  LaneSets proper_ancestors(const LaneSets& sets) const {
    LaneSets found = parents(sets);
    for (auto v = downwards_.rbegin(); v != downwards_.rend(); ++v) {
      parents_.send(*v, found[*v], found);
    }
    return found;
  }

  // The parents of the nodes on directed paths from exposure to outcome, less the descendants.
  LaneSets optimal_sets(const LaneSets& exposures, const LaneSets& outcomes) const {
    LaneSets below = exposures;
    for (const Node v : downwards_) children_.send(v, below[v], below);
    LaneSets found(below.size());
    for (auto v = downwards_.rbegin(); v != downwards_.rend(); ++v) {
      if (below[*v] == 0) continue;
      parents_.send(*v, (outcomes[*v] | found[*v]) & below[*v] & ~exposures[*v], found);
      found[*v] &= ~below[*v];
    }
    return found;
  }

 private:
  PackedLinks parents_;
  PackedLinks children_;
  std::vector<Node> downwards_;
  std::vector<Node> component_;
  std::vector<std::vector<Node>> components_;
};

// Checks adjustment sets in a DAG whose nodes are numbered parents first.
class LaneAdjustment {
 public:
  LaneAdjustment(const Graph& dag, Nodes order, Nodes place)
      : parents_(dag, kBackArrow, order, place), children_(dag, kArrow, order, place) {}

  // The outcomes for which the set is not valid: those at the end of a directed walk through the
  // set, or of an open walk that is not directed. No walk returns to the exposure.
  LaneSets invalid(const LaneSets& exposures, const LaneSets& given) const {
    const Node count = static_cast<Node>(exposures.size());
    const Node blocks = (count + kLaneCount - 1) / kLaneCount;
    // For each block of nodes, the last sweep in which a walk arrived there.
    std::vector<Node> last_arrival(blocks, -2);
    LaneSets from_child = exposures;
    LaneSets from_parent(count);
    LaneSets open(count);   // directed walks that have not met the set
    LaneSets wrong(count);  // those that have
    for (Node v = 0; v < count; ++v) {
      if ((exposures[v] | open[v] | wrong[v]) == 0) continue;
      from_parent[v] = open[v] & given[v];
      children_.send(v, exposures[v] | (open[v] & ~given[v]), open);
      children_.send(v, wrong[v] | from_parent[v], wrong);
      last_arrival[v / kLaneCount] = 0;
    }

    // The other walks go up and down in turns.
    LaneSets sent_up(count);
    LaneSets sent_down(count);
    bool has_moved = true;
    for (Node sweep = 0; has_moved; ++sweep) {
      throw_if_cancelled();
      has_moved = false;
      const bool goes_up = sweep % 2 == 0;
      LaneSets& sent = goes_up ? sent_up : sent_down;
      LaneSets& arrived = goes_up ? from_child : from_parent;
      for (Node i = 0; i < blocks; ++i) {
        const Node block = goes_up ? blocks - 1 - i : i;
        if (last_arrival[block] < sweep - 1) continue;
        const Node first = block * kLaneCount;
        const Node size = std::min(kLaneCount, count - first);
        for (Node j = 0; j < size; ++j) {
          const Node v = first + (goes_up ? size - 1 - j : j);
          const Lanes lanes = goes_up
                                  ? (from_child[v] & ~given[v]) | (from_parent[v] & given[v])
                                  : (from_child[v] | from_parent[v]) & ~given[v] & ~exposures[v];
          if (lanes == sent[v]) continue;
          sent[v] = lanes;
          has_moved = true;
          for (const Node u : goes_up ? parents_[v] : children_[v]) {
            arrived[u] |= lanes;
            last_arrival[u / kLaneCount] = sweep;
          }
        }
      }
    }
    for (Node v = 0; v < count; ++v) wrong[v] |= from_child[v] | from_parent[v];
    return wrong;
  }

 private:
  PackedLinks parents_;
  PackedLinks children_;
};

std::vector<Node> places_in(Nodes order) {
  std::vector<Node> place(order.size());
  for (Node i = 0; i < std::ssize(order); ++i) place[order[i]] = i;
  return place;
}

class AidCount {
 public:
  AidCount(const DagOrCpdag& truth, const DagOrCpdag& learned, Nodes order, Nodes place)
      : count_(truth.graph.size()),
        truth_(truth, order, place),
        learned_(learned, order, place),
        adjustment_(truth.member, order, place) {}

  // For the block of exposures that starts at `first`.
  std::size_t mistakes(AidKind kind, Node first) const {
    const LaneSets exposures = block_of_exposures(first, count_);
    const LaneEffects real = truth_.effects(first, exposures);
    const LaneEffects claimed = learned_.effects(first, exposures);
    LaneSets given;
    if (kind == AidKind::parent) given = learned_.parents(exposures);
    if (kind == AidKind::ancestor) given = learned_.proper_ancestors(exposures);

    const Lanes used = ~Lanes{0} >> (kLaneCount - std::min(kLaneCount, count_ - first));
    std::size_t mistakes = 0;
    LaneSets adjusted(count_);  // the outcomes for which a set is advised, and some set is valid
    for (Node y = 0; y < count_; ++y) {
      // As in the structural intervention distance, `parent` adjusts for all but a parent.
      const Lanes has_effect = kind == AidKind::parent ? ~given[y] : claimed.possible[y];
      const Lanes asked = used & ~exposures[y];
      mistakes +=
          lanes_in(asked & ((~has_effect & real.possible[y]) |
                            (has_effect & (claimed.unidentified[y] ^ real.unidentified[y]))));
      adjusted[y] = asked & has_effect & ~claimed.unidentified[y] & ~real.unidentified[y];
    }
    return mistakes + (kind == AidKind::optimal ? invalid_optimal_sets(first, adjusted)
                                                : invalid_sets(exposures, adjusted, given));
  }

 private:
  std::size_t invalid_sets(const LaneSets& exposures, const LaneSets& outcomes,
                           const LaneSets& given) const {
    const LaneSets invalid = adjustment_.invalid(exposures, given);
    std::size_t count = 0;
    for (Node y = 0; y < count_; ++y) count += lanes_in(invalid[y] & outcomes[y]);
    return count;
  }

  // Here each pair takes a lane.
  std::size_t invalid_optimal_sets(Node first, const LaneSets& adjusted) const {
    std::size_t count = 0;
    LaneSets exposures(count_);
    LaneSets outcomes(count_);
    Node lane = 0;
    const auto check = [&] {
      count += invalid_sets(exposures, outcomes, learned_.optimal_sets(exposures, outcomes));
      std::ranges::fill(exposures, 0);
      std::ranges::fill(outcomes, 0);
      lane = 0;
    };
    for (Node y = 0; y < count_; ++y) {
      for (Lanes left = adjusted[y]; left != 0; left &= left - 1) {
        exposures[first + std::countr_zero(left)] |= Lanes{1} << lane;
        outcomes[y] |= Lanes{1} << lane;
        if (++lane == kLaneCount) check();
      }
    }
    if (lane > 0) check();
    return count;
  }

  Node count_;
  LaneGraph truth_;
  LaneGraph learned_;
  LaneAdjustment adjustment_;
};

}  // namespace

Graph cpdag_of_dag(const Graph& dag) {
  const std::vector<Node> rank = topological_ranks(dag);
  std::vector<NodeSet> parents(dag.size());
  std::vector<NodeSet> compelled(dag.size());
  std::vector<Edge> edges;
  for (const Node v : topological_order(dag)) {
    parents[v] = dag.parents(v);
    if (parents[v].empty()) continue;
    const Node last = std::ranges::max(parents[v], {}, [&](Node u) { return rank[u]; });
    const bool may_turn = std::ranges::includes(parents[v], compelled[last]) &&
                          std::ranges::includes(parents[last], without(parents[v], last));
    compelled[v] = may_turn ? compelled[last] : parents[v];
    for (const Node u : parents[v])
      edges.push_back({u, v, contains(compelled[v], u) ? kArrow : kLine});
  }
  return Graph(dag.names(), edges);
}

std::optional<DagOrCpdag> as_dag_or_cpdag(const Graph& graph) {
  if (!graph.has_edge_type(kLine)) {
    if (!belongs_to(graph, GraphClass::dag)) return std::nullopt;
    return DagOrCpdag{graph, graph};
  }
  std::optional<Graph> member = extend_lines(graph);
  if (!member || !belongs_to(*member, GraphClass::dag) || cpdag_of_dag(*member) != graph)
    return std::nullopt;
  return DagOrCpdag{graph, std::move(*member)};
}

std::size_t aid_set_count(const DagOrCpdag& learned, AidKind kind) {
  const Node count = learned.graph.size();
  if (kind != AidKind::optimal) return count;
  const NodeSet order = all_nodes(count);
  const LaneGraph graph(learned, order, order);
  std::size_t sets = 0;
  for (Node first = 0; first < count; first += kLaneCount) {
    throw_if_cancelled();
    const LaneEffects effects = graph.effects(first, block_of_exposures(first, count));
    for (Node y = 0; y < count; ++y) {
      sets += lanes_in(effects.possible[y] & ~effects.unidentified[y]);
    }
  }
  return sets - count;
}

std::size_t aid_mistakes(const DagOrCpdag& truth, const DagOrCpdag& learned, AidKind kind,
                         const Context& context) {
  require_same_nodes(truth.graph.names(), learned.graph.names());
  const std::vector<Node> order = topological_order(truth.member);
  const AidCount count(truth, learned, order, places_in(order));
  std::vector<std::size_t> mistakes((order.size() + kLaneCount - 1) / kLaneCount);
  context.parallel_for(mistakes.size(), [&](std::size_t block, int /*worker*/) {
    context.throw_if_stopped();
    mistakes[block] = count.mistakes(kind, static_cast<Node>(block) * kLaneCount);
  });
  return std::accumulate(mistakes.begin(), mistakes.end(), std::size_t{0});
}

}  // namespace sepset
