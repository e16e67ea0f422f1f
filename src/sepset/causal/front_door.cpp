#include "sepset/causal/front_door.hpp"

#include "sepset/causal/surgery.hpp"
#include "sepset/graph/reachability.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// In nodes and edges looked at. Past it, covariates that could be dropped are kept.
constexpr std::size_t kMostFrontDoorThinning = 20'000'000;

class FrontDoorSearch {
 public:
  FrontDoorSearch(const Graph& admg, Nodes usable, Nodes x, Nodes y)
      : graph_(admg),
        back_doors_of_x_(without_arrows_from(admg, x)),
        x_(x),
        y_(y),
        reach_(admg.size()) {
    const NodeSet free = subtract(usable, unite(x, y));
    const NodeSet affected = to_set(reach_.from(admg, x, kToChildren));
    candidates_ = intersect(intersect(affected, ancestors(back_doors_of_x_, y)), free);
    covariates_ = subtract(intersect(ancestors(admg, unite(x, y)), free), affected);
  }

  std::optional<FrontDoor> find() {
    if (std::optional<NodeSet> mediators = mediators_given({})) {
      return FrontDoor{std::move(*mediators), {}};
    }
    std::optional<NodeSet> mediators = mediators_given(covariates_);
    if (!mediators) return std::nullopt;
    return FrontDoor{*mediators, needed_covariates(*mediators)};
  }

 private:
  using State = Reachability::State;
  static constexpr State kByTail = 1, kByHead = 2, kGiven = 4, kDoor = 8;

  void start(const Graph& graph, Nodes sources, Nodes given, Nodes doors) {
    search_.reset(graph);
    search_.tag(given, kGiven);
    search_.tag(doors, kDoor);
    search_.add_sources(sources, kByTail);
  }

  bool is_door(Node v) const { return (search_.states(v) & kDoor) != 0; }

  // The rule for open walks.
  State open_step(Node v, State state, const Link& link) const {
    const bool leaves_by_head = link.ends.near == Mark::head;
    const bool passes = (search_.states(v) & kGiven) != 0
                            ? leaves_by_head && (state & kByHead) != 0
                            : !leaves_by_head || (state & kByTail) != 0;
    if (!passes) return Reachability::kBlocked;
    return link.ends.far == Mark::head ? kByHead : kByTail;
  }

  NodeSet connected(const Graph& graph, Nodes sources, Nodes given) {
    start(graph, sources, given, {});
    search_.run([&](Node v, State state, const Link& link) { return open_step(v, state, link); });
    return search_.reached(kByTail | kByHead);
  }

  // The largest subset of the doors that has no open back-door path to y. A walk from y rules out
  // the doors that it enters by a head, and only then may use the arrows out of them.
  NodeSet without_back_doors(NodeSet doors, Nodes given) {
    std::vector<bool> waits(graph_.size());
    start(graph_, y_, given, doors);
    search_.run([&](Node v, State state, const Link& link) -> State {
      const State next = open_step(v, state, link);
      if (next == kByHead && waits[link.node]) return kByHead | kByTail;
      if (next != kByTail || (search_.states(link.node) & (kDoor | kByHead)) != kDoor) return next;
      waits[link.node] = true;
      return Reachability::kBlocked;
    });
    std::erase_if(doors, [&](Node v) { return (search_.states(v) & kByHead) != 0; });
    return doors;
  }

  // The first doors, and all that back-door paths from those kept lead to.
  NodeSet needed_doors(Nodes first, Nodes doors, Nodes given) {
    start(graph_, first, given, doors);
    search_.run([&](Node v, State state, const Link& link) {
      const State next =
          is_door(v) && kToChildren(link) ? Reachability::kBlocked : open_step(v, state, link);
      return next != Reachability::kBlocked && is_door(link.node) ? kByTail : next;
    });
    return intersect(search_.reached(kByTail), doors);
  }

  std::optional<NodeSet> mediators_given(const NodeSet& covariates) {
    const NodeSet given = unite(x_, covariates);
    NodeSet all = without_back_doors(
        subtract(candidates_, connected(back_doors_of_x_, x_, covariates)), given);

    // Only those count from which a directed path leads to y past the others.
    const NodeSet before_y = ancestors(without_arrows_from(graph_, all), y_);
    if (!intersect(before_y, x_).empty()) return std::nullopt;
    std::erase_if(all, [&](Node v) {
      return std::ranges::none_of(graph_.links(v), [&](const Link& link) {
        return kToChildren(link) && contains(before_y, link.node);
      });
    });
    const NodeSet first =
        intersect(to_set(reach_.from(without_arrows_from(graph_, all), x_, kToChildren)), all);
    if (first.empty()) return std::nullopt;
    return needed_doors(first, all, given);
  }

  NodeSet needed_covariates(const NodeSet& mediators) {
    const Graph back_doors = without_arrows_from(graph_, mediators);
    // One that no open walk from the mediators meets does nothing.
    const NodeSet met = connected(back_doors_of_x_, mediators, covariates_);
    NodeSet kept = intersect(covariates_,
                             unite(met, connected(back_doors, mediators, unite(x_, covariates_))));

    const std::size_t step = graph_.size() + graph_.edge_count();
    std::size_t work = 0;
    for (std::size_t before = 0; before != kept.size();) {
      before = kept.size();
      for (const Node v : NodeSet(kept)) {
        if ((work += step) > kMostFrontDoorThinning) return kept;
        NodeSet fewer = without(kept, v);
        if (separated(back_doors_of_x_, x_, mediators, fewer) &&
            separated(back_doors, mediators, y_, unite(x_, fewer))) {
          kept = std::move(fewer);
        }
      }
    }
    return kept;
  }

  const Graph& graph_;
  Graph back_doors_of_x_;
  Nodes x_;
  Nodes y_;
  NodeSet candidates_;  // the usable nodes on directed paths from x to y
  NodeSet covariates_;  // the usable ancestors of x and y that x does not affect
  Reach reach_;
  Reachability search_;
};

}  // namespace

std::optional<FrontDoor> find_front_door(const Graph& admg, Nodes usable, Nodes x, Nodes y) {
  require_disjoint(admg.names(), x, y, {});
  return FrontDoorSearch(admg, usable, x, y).find();
}

}  // namespace sepset
