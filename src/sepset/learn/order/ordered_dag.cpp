#include "sepset/learn/order/ordered_dag.hpp"

#include "sepset/learn/search/tuning.hpp"
#include "sepset/run/idle_workers.hpp"

namespace sepset {

OrderedDag::OrderedDag(const Problem& problem, ParentSets& sets, std::vector<Node> order,
                       const std::vector<NodeSet>& parents)
    : problem_(problem),
      sets_(sets),
      order_(std::move(order)),
      position_(parents.size()),
      chosen_(parents.size()) {
  for (Node i = 0; i < std::ssize(order_); ++i) position_[order_[i]] = i;
  share_with_idle_workers(order_.size(), [&](std::size_t i) {
    const Node v = order_[i];
    const auto is_before = [&](Node u) { return position_[u] < position_[v]; };
    NodeSet start = unite(parents[v], problem.knowledge.partners(v));
    std::erase_if(start, std::not_fn(is_before));
    chosen_[v] = sets_.get(v, std::move(start));
    if (!problem.context.should_stop()) chosen_[v] = sets_.settle(chosen_[v], is_before);
  });
}

std::size_t OrderedDag::sweep(Node v, int direction, std::vector<Passing>& passings) const {
  passings.clear();
  std::size_t work = 0;
  ParentSetPtr own = chosen_[v];
  double gain = 0;
  for (Node at = position_[v] + direction; at >= 0 && at < std::ssize(order_); at += direction) {
    const Node w = order_[at];
    // After the passing, `first` comes just before `second`.
    const ParentSet& first = direction < 0 ? *own : *chosen_[w];
    const ParentSet& second = direction < 0 ? *chosen_[w] : *own;
    if (problem_.knowledge.precedes(second.child, first.child)) break;
    const bool loses = contains(first.parents, second.child);
    const bool wins = second.may_want(first.child);
    if (!loses && !wins) continue;
    const auto before_both = [&](Node u) { return position_[u] < at && u != v; };
    ParentSetPtr early = direction < 0 ? own : chosen_[w];
    ParentSetPtr late = direction < 0 ? chosen_[w] : own;
    if (loses) early = sets_.settle(sets_.after(first, {0, kNoNode, second.child}), before_both);
    if (wins) late = sets_.settle(late, [&](Node u) { return u == first.child || before_both(u); });
    const std::size_t size = std::max(early->parents.size(), late->parents.size()) + 1;
    work += size * size;
    if (early->parents == first.parents && late->parents == second.parents) continue;
    gain += sets_.gain(std::array{&first, &second}, std::array{early.get(), late.get()});
    if (!(gain >= -sets_.traits().deepest_fall)) break;
    if (direction > 0) std::swap(early, late);
    own = early;
    passings.push_back({w, std::move(early), std::move(late), gain});
  }
  return work;
}

// Moves must be made one after the other, but most of their parent sets do not depend on the moves
// just before. So idle workers try the next sweeps out, and leave those sets behind.
std::size_t OrderedDag::look_ahead(Nodes nodes) const {
  const std::size_t count = std::min(nodes.size(), tuning::kNodesAheadPerWorker * idle_workers());
  share_with_idle_workers(2 * count, [&](std::size_t i) {
    std::vector<Passing> passings;
    if (!problem_.context.should_stop()) sweep(nodes[i / 2], i % 2 == 0 ? -1 : 1, passings);
  });
  return count;
}

void OrderedDag::move(Node v, std::span<const Passing> passings, std::vector<Node>& disturbed) {
  const auto replace = [&](const ParentSetPtr& set) {
    ParentSetPtr& old = chosen_[set->child];
    if (old->parents == set->parents) return;
    disturbed.push_back(set->child);
    for (const Node parent : unite(old->parents, set->parents)) disturbed.push_back(parent);
    old = set;
  };
  for (const Passing& passing : passings) replace(passing.others);
  replace(passings.back().own);
  const Node target = position_[passings.back().other];
  const int direction = target < position_[v] ? -1 : 1;
  for (Node at = position_[v]; at != target; at += direction) {
    order_[at] = order_[at + direction];
    position_[order_[at]] = at;
  }
  order_[position_[v] = target] = v;
}

std::size_t OrderedDag::improve(std::vector<Node> nodes, std::size_t most_work, Random& random) {
  std::array<std::vector<Passing>, 2> sweeps;
  for (int pass = 0; pass < tuning::kMostOrderPasses && !nodes.empty(); ++pass) {
    std::vector<Node> waiting = to_set(std::exchange(nodes, {}));
    random.shuffle(waiting);
    for (std::size_t turn = 0, ahead = 0; turn < waiting.size(); ++turn) {
      const Node v = waiting[turn];
      if (work_ > most_work || problem_.context.should_stop()) return work_;
      if (turn >= ahead) ahead = turn + look_ahead(Nodes(waiting).subspan(turn));
      // Of equally good positions any is taken, since equivalent DAGs offer different moves.
      std::span<const Passing> best;
      double best_gain = 0;
      int ties = 1;
      for (const int side : {0, 1}) {
        work_ += sweep(v, 2 * side - 1, sweeps[side]);
        for (std::size_t i = 0; i < sweeps[side].size(); ++i) {
          const double gain = sweeps[side][i].gain;
          if (gain < best_gain - tuning::kScoreTie) continue;
          if (gain > best_gain + tuning::kScoreTie) std::tie(best_gain, ties) = std::pair(gain, 0);
          if (random.below(++ties) == 0) best = std::span(sweeps[side]).first(i + 1);
        }
      }
      if (best.empty()) continue;
      std::vector<Node> disturbed;
      move(v, best, disturbed);
      if (best_gain > 0) nodes.insert(nodes.end(), disturbed.begin(), disturbed.end());
    }
  }
  return work_;
}

}  // namespace sepset
