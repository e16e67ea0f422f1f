#include "sepset/equivalence/clique_picking.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// The result must be whole.
void scale_count(MemberCount& count, const MemberCount& times, const MemberCount& over) {
  if (times == over) return;
  if (over != 1) count /= over;
  if (times != 1) count *= times;
}

}  // namespace

CliquePicking::CliquePicking(const Graph& cpdag, Nodes turns) : cpdag_(cpdag), factorials_(1, 1) {
  build_tree(turns);
  for (const Clique& clique : cliques_) {
    while (factorials_.size() <= clique.size)
      factorials_.emplace_back(factorials_.back() * factorials_.size());
  }
  const std::vector<Index> order = inner_flowers_first();
  link_flowers(order);
  flowers_.resize(2 * cliques_.size());
  terms_.resize(factorials_.size());
  for (const Index flower : order) count_flower(flower);
}

// A node extends the last clique if it is adjacent to all of it (Blair and Peyton 1993).
void CliquePicking::build_tree(Nodes turns) {
  by_turn_.resize(cpdag_.size());
  for (Node v = 0; v < cpdag_.size(); ++v) by_turn_[turns[v]] = v;
  std::vector<Index> first_clique(cpdag_.size());
  cliques_.reserve(cpdag_.size());
  std::vector<Node> room;
  Node first_turn = 0;  // of the component, whose parents come before it
  for (Node turn = 0; turn < cpdag_.size(); ++turn) {
    throw_if_cancelled();
    const auto links = cpdag_.links(by_turn_[turn]);
    if (std::ranges::none_of(links, kToNeighbours)) continue;
    const Nodes earlier = earlier_adjacents(cpdag_, by_turn_[turn], turns, room);
    const std::size_t shared = earlier.size() - std::ranges::count_if(links, kToParents);
    if (shared == 0) first_turn = turn;
    if (shared == 0 || shared < cliques_.back().size) {
      const std::size_t first = members_.size();
      for (const Node v : earlier) {
        if (turns[v] >= first_turn) members_.push_back(turns[v]);
      }
      std::ranges::sort(std::span(members_).subspan(first));
      const Index parent = shared == 0 ? kNoNode : first_clique[members_.back()];
      cliques_.push_back({first, shared, shared, parent});
    }
    members_.push_back(turn);
    ++cliques_.back().size;
    first_clique[turn] = static_cast<Index>(cliques_.size() - 1);
  }
}

// A flower needs the counts of those inside it, which have larger separators.
std::vector<CliquePicking::Index> CliquePicking::inner_flowers_first() const {
  std::vector<std::vector<Index>> by_size(factorials_.size());
  for (Index k = 0; k < std::ssize(cliques_); ++k) by_size[cliques_[k].shared].push_back(k);
  std::vector<Index> order;
  order.reserve(2 * cliques_.size());
  for (std::size_t size = by_size.size(); size-- > 0;) {
    for (const Index k : by_size[size]) {
      order.push_back(2 * k);
      if (size > 0) order.push_back(2 * k + 1);
    }
  }
  return order;
}

// Larger separators come first, so that a flower never looks at the many edges that it lacks.
void CliquePicking::link_flowers(std::span<const Index> order) {
  first_beside_.resize(cliques_.size() + 1);
  for (const Index flower : order) {
    if (shared(flower) > 0) ++first_beside_[entry(flower ^ 1)];
  }
  std::partial_sum(first_beside_.begin(), first_beside_.end(), first_beside_.begin());
  beside_.resize(first_beside_.back());
  for (auto flower = order.rbegin(); flower != order.rend(); ++flower) {
    if (shared(*flower) > 0) beside_[--first_beside_[entry(*flower ^ 1)]] = *flower;
  }
}

Nodes CliquePicking::nodes_of(Index clique) const {
  return Nodes(members_).subspan(cliques_[clique].first, cliques_[clique].size);
}

Nodes CliquePicking::separator(Index flower) const {
  return nodes_of(flower / 2).first(shared(flower));
}

// Whether a step from one of the flower's cliques stays in it.
bool CliquePicking::leads_on(Index flower, Index step) const {
  return shared(step) > shared(flower) &&
         (shared(flower) == 0 || std::ranges::includes(separator(step), separator(flower)));
}

// The flowers that are left of one when this clique comes first, each before those behind it.
std::vector<CliquePicking::Index> CliquePicking::left_by(Index flower, Index clique) const {
  struct Step {
    Index by;      // the flower that starts with this step
    Index within;  // the one that is left and holds the clique reached
  };
  std::vector<Index> left;
  std::vector<Step> pending;
  const auto leave = [&](Index from, Step arrival) {
    for (const Index step : beside(from)) {
      if (shared(step) <= shared(flower)) break;
      if ((step ^ 1) == arrival.by) continue;
      if (arrival.within != kNoNode && leads_on(arrival.within, step)) {
        pending.push_back({step, arrival.within});
      } else if (leads_on(flower, step)) {
        pending.push_back({step, step});
        left.push_back(step);
      }
    }
  };
  leave(clique, {kNoNode, kNoNode});
  while (!pending.empty()) {
    const Step step = pending.back();
    pending.pop_back();
    leave(entry(step.by), step);
  }
  return left;
}

// Calls visit(step, value) for each step to a further clique of the flower. The visit changes the
// value from that of the clique before to that of the new one.
template <class Value, class Visit>
void CliquePicking::walk(Index flower, Value at_entry, Visit&& visit) const {
  std::vector<std::pair<Index, Value>> pending;
  const auto leave = [&](Index arrival, const Value& value) {
    throw_if_cancelled();
    for (const Index step : beside(entry(arrival))) {
      if (shared(step) <= shared(flower)) break;
      if ((step ^ 1) == arrival || !leads_on(flower, step)) continue;
      Value next = value;
      visit(step, next);
      if (beside(entry(step)).size() > 1) pending.emplace_back(step, std::move(next));
    }
  };
  leave(flower, at_entry);
  while (!pending.empty()) {
    const std::pair<Index, Value> last = std::move(pending.back());
    pending.pop_back();
    leave(last.first, last.second);
  }
}

void CliquePicking::count_flower(Index flower) {
  Flower& own = flowers_[flower];
  const std::size_t fixed = shared(flower);
  const bool may_lead_on =
      !beside(entry(flower)).empty() && shared(beside(entry(flower))[0]) > fixed;
  const auto inner = may_lead_on ? left_by(flower, entry(flower)) : std::vector<Index>();
  if (inner.empty()) {
    own.count = factorials_[cliques_[entry(flower)].size - fixed];
    return;
  }
  CountProduct product;
  for (const Index left : inner) product.multiply(flowers_[left].count);
  own.after_entry = product.value();
  // The terms are gathered by the size of their sets, which spares most of the long products.
  std::size_t largest = cliques_[entry(flower)].size - fixed;
  terms_[largest] = own.after_entry;
  walk(flower, own.after_entry, [&](Index step, MemberCount& left) {
    const Flower& behind = flowers_[step ^ 1];
    const Flower& ahead = flowers_[step];
    scale_count(left, behind.count, behind.after_entry);
    terms_[shared(step) - fixed] -= left;
    scale_count(left, ahead.after_entry, ahead.count);
    terms_[cliques_[entry(step)].size - fixed] += left;
    largest = std::max(largest, cliques_[entry(step)].size - fixed);
  });
  // Horner's scheme gives each term its factorial.
  own.count = 0;
  for (std::size_t size = largest; size > 0; --size) {
    own.count += terms_[size];
    own.count *= size;
    terms_[size] = 0;
  }
}

MemberCount CliquePicking::count() const {
  CountProduct product;
  for (std::size_t k = 0; k < cliques_.size(); ++k) {
    if (cliques_[k].parent == kNoNode) product.multiply(flowers_[2 * k].count);
  }
  return product.value();
}

// Each weight is |K|! P(K), as a share of the flower's count.
void CliquePicking::weigh_cliques(Index flower) {
  Starts& own = starts_[flower];
  double sum = 0;
  const auto add = [&](Index step, double log_left) {
    const std::size_t free = cliques_[entry(step)].size - shared(flower);
    sum += std::exp(log_left + log_ratio(factorials_[free], 1));
    own.entries.push_back(step);
    own.weights.push_back(sum);
  };
  const auto log_share = [&](Index of) {
    return log_ratio(flowers_[of].after_entry, flowers_[of].count);
  };
  add(flower, log_share(flower));
  walk(flower, log_share(flower), [&](Index step, double& log_left) {
    log_left += log_share(step) - log_share(step ^ 1);
    add(step, log_left);
  });
}

// Whether a separator between the clique and the flower's highest one starts this order.
bool CliquePicking::starts_nearer_root(Index flower, Index clique, Nodes start) const {
  for (Index k = clique; leads_on(flower, 2 * k); k = cliques_[k].parent) {
    const Nodes above = separator(2 * k);
    if (!contains(above, start[0])) return false;  // nor then does any higher one
    const std::size_t free = above.size() - shared(flower);
    if (free < start.size() &&
        std::ranges::all_of(start.first(free), [&](Node v) { return contains(above, v); })) {
      return true;
    }
  }
  return false;
}

// A clique, and in `start` the order of its free nodes. At least every second try succeeds.
CliquePicking::Index CliquePicking::draw_start(Index flower, Random& random,
                                               std::vector<Node>& start) {
  if (starts_[flower].weights.empty()) weigh_cliques(flower);
  const std::vector<double>& weights = starts_[flower].weights;
  while (true) {
    const auto place = std::ranges::lower_bound(weights, random.uniform() * weights.back());
    const Index clique = entry(starts_[flower].entries[place - weights.begin()]);
    start.clear();
    std::ranges::set_difference(nodes_of(clique), separator(flower), std::back_inserter(start));
    random.shuffle(start);
    if (!starts_nearer_root(flower, clique, start)) return clique;
  }
}

Graph CliquePicking::draw(Random& random) {
  starts_.resize(flowers_.size());
  std::vector<Index> pending;
  for (Index k = 0; k < std::ssize(cliques_); ++k) {
    if (cliques_[k].parent == kNoNode) pending.push_back(2 * k);
  }
  std::vector<Node> place(cpdag_.size());
  std::vector<Node> start;
  for (Node placed = 0; !pending.empty();) {
    throw_if_cancelled();
    const Index flower = pending.back();
    pending.pop_back();
    const std::vector<Index> left = left_by(flower, draw_start(flower, random, start));
    for (const Node turn : start) place[by_turn_[turn]] = placed++;
    pending.insert(pending.end(), left.rbegin(), left.rend());
  }
  return direct_lines(cpdag_, place);
}

}  // namespace sepset
