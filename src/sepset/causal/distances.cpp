#include "sepset/causal/distances.hpp"

#include <bit>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Each bit, or lane, belongs to one question. A `LaneSets` holds one set of nodes for each lane.
using Lanes = std::uint64_t;
using LaneSets = std::vector<Lanes>;
constexpr Node kLaneCount = 64;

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

  Nodes operator[](Node v) const { return Nodes(nodes_).subspan(first_[v], first_[v + 1] - first_[v]); }

  Lanes gather(Node v, const LaneSets& sets) const {
    Lanes lanes = 0;
    for (const Node u : (*this)[v]) lanes |= sets[u];
    return lanes;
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
      : parents_(graph.graph, kBackArrow, order, place), downwards_(topological_order(graph.member)) {
    for (Node& v : downwards_) v = place[v];
    const std::vector<Node> component = components(graph.graph, kToNeighbours);
    for (const Node v : order) component_.push_back(component[v]);
  }

  // The nodes that lines connect share their parents, so one sweep finds all.
  LaneEffects effects(const LaneSets& exposures) const {
    LaneSets in_component(exposures.size());
    for (const Node v : downwards_) in_component[component_[v]] |= exposures[v];
    LaneEffects effects{LaneSets(exposures.size()), LaneSets(exposures.size())};
    for (const Node v : downwards_) {
      const Lanes beside = in_component[component_[v]];
      effects.possible[v] = beside | parents_.gather(v, effects.possible);
      effects.unidentified[v] = (beside & ~exposures[v]) | parents_.gather(v, effects.unidentified);
    }
    return effects;
  }

  LaneSets parents(const LaneSets& sets) const {
    LaneSets found(sets.size());
    for (const Node v : downwards_) {
      if (sets[v] != 0) scatter(v, sets[v], found);
    }
    return found;
  }

  LaneSets proper_ancestors(const LaneSets& sets) const {
    LaneSets found(sets.size());
    for (auto v = downwards_.rbegin(); v != downwards_.rend(); ++v) {
      if (const Lanes lanes = sets[*v] | found[*v]) scatter(*v, lanes, found);
    }
    return found;
  }

  // The parents of the nodes on directed paths from exposure to outcome, less the descendants.
  LaneSets optimal_sets(const LaneSets& exposures, const LaneSets& outcomes) const {
    LaneSets below = exposures;
    for (const Node v : downwards_) below[v] |= parents_.gather(v, below);
    LaneSets found(below.size());
    for (auto v = downwards_.rbegin(); v != downwards_.rend(); ++v) {
      const Lanes on_path = (outcomes[*v] | found[*v]) & below[*v] & ~exposures[*v];
      if (on_path != 0) scatter(*v, on_path, found);
      found[*v] &= ~below[*v];
    }
    return found;
  }

 private:
  void scatter(Node v, Lanes lanes, LaneSets& sets) const {
    for (const Node parent : parents_[v]) sets[parent] |= lanes;
  }

  PackedLinks parents_;
  std::vector<Node> downwards_;
  std::vector<Node> component_;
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
    LaneSets wrong(count);
    LaneSets open(count);     // directed walks that may go on from the node
    LaneSets blocked(count);  // those that have met the set
    std::vector<Walks> walks(count);
    for (Node v = 0; v < count; ++v) {
      const Lanes arrived = parents_.gather(v, open);
      wrong[v] = parents_.gather(v, blocked);
      open[v] = exposures[v] | (arrived & ~given[v]);
      blocked[v] = wrong[v] | (arrived & given[v]);
      walks[v].from_parent = arrived & given[v];
      walks[v].from_child = exposures[v];
    }

    // Walks go up and down in turns. A sweep skips the blocks of nodes where none has arrived.
    const Node blocks = (count + kLaneCount - 1) / kLaneCount;
    std::vector<Node> last_arrival(blocks, 0);
    bool has_moved = true;
    for (Node sweep = 0; has_moved || sweep < 2; ++sweep) {
      throw_if_cancelled();
      has_moved = false;
      const bool goes_up = sweep % 2 == 0;
      for (Node i = 0; i < blocks; ++i) {
        const Node block = goes_up ? blocks - 1 - i : i;
        if (last_arrival[block] < sweep - 1) continue;
        const Node first = block * kLaneCount;
        const Node size = std::min(kLaneCount, count - first);
        for (Node j = 0; j < size; ++j) {
          const Node v = first + (goes_up ? size - 1 - j : j);
          Walks& here = walks[v];
          Lanes& sent = goes_up ? here.sent_up : here.sent_down;
          const Lanes lanes =
              goes_up ? (here.from_child & ~given[v]) | (here.from_parent & given[v])
                      : (here.from_child | here.from_parent) & ~given[v] & ~exposures[v];
          if (lanes == sent) continue;
          sent = lanes;
          has_moved = true;
          for (const Node u : goes_up ? parents_[v] : children_[v]) {
            (goes_up ? walks[u].from_child : walks[u].from_parent) |= lanes;
            last_arrival[u / kLaneCount] = sweep;
          }
        }
      }
    }
    for (Node v = 0; v < count; ++v) wrong[v] |= walks[v].from_child | walks[v].from_parent;
    return wrong;
  }

 private:
  struct Walks {
    Lanes from_child = 0;
    Lanes from_parent = 0;
    Lanes sent_up = 0;
    Lanes sent_down = 0;
  };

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
    const LaneEffects real = truth_.effects(exposures);
    const LaneEffects claimed = learned_.effects(exposures);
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
      mistakes += std::popcount(
          asked & ((~has_effect & real.possible[y]) |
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
    for (Node y = 0; y < count_; ++y) count += std::popcount(invalid[y] & outcomes[y]);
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

std::optional<DagOrCpdag> as_dag_or_cpdag(const Graph& graph) {
  if (!graph.has_edge_type(kLine)) {
    if (!belongs_to(graph, GraphClass::dag)) return std::nullopt;
    return DagOrCpdag{graph, graph};
  }
  if (!belongs_to(graph, GraphClass::amp)) return std::nullopt;
  std::optional<Graph> member = extend_lines(graph);
  if (!member || essential_of(*member, GraphClass::dag) != graph) return std::nullopt;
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
    const LaneEffects effects = graph.effects(block_of_exposures(first, count));
    for (Node y = 0; y < count; ++y) {
      sets += std::popcount(effects.possible[y] & ~effects.unidentified[y]);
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
