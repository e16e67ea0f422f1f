#include "sepset/equivalence/clique_picking.hpp"

#include <map>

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

CliquePicking::CliquePicking(Graph cpdag) : cpdag_(std::move(cpdag)), factorials_(1, 1) {
  build_tree();
  flowers_.resize(2 * cliques_.size());
  std::vector<Index> order;
  for (Index k = 0; k < std::ssize(cliques_); ++k) {
    order.push_back(2 * k);
    if (cliques_[k].parent != kNoNode) order.push_back(2 * k + 1);
    while (factorials_.size() <= cliques_[k].nodes.size())
      factorials_.emplace_back(factorials_.back() * factorials_.size());
  }
  // A flower needs those inside it, which have larger separators.
  std::ranges::sort(order, std::greater(), [&](Index flower) { return separator(flower).size(); });
  for (const Index flower : order) count_flower(flower);
}

// A node extends the last clique if it is adjacent to all of it (Blair and Peyton 1993).
void CliquePicking::build_tree() {
  const std::vector<Node> turns = cardinality_turns(cpdag_);
  by_turn_.resize(cpdag_.size());
  for (Node v = 0; v < cpdag_.size(); ++v) by_turn_[turns[v]] = v;
  std::vector<Index> first_clique(cpdag_.size());
  std::vector<Node> earlier;
  for (Node turn = 0; turn < cpdag_.size(); ++turn) {
    throw_if_cancelled();
    const auto links = cpdag_.links(by_turn_[turn]);
    if (std::ranges::none_of(links, kToNeighbours)) continue;
    earlier.clear();
    for (const auto& [v, ends] : links) {
      if (ends == kLine && turns[v] < turn) earlier.push_back(turns[v]);
    }
    if (earlier.empty() || earlier.size() < cliques_.back().nodes.size()) {
      std::ranges::sort(earlier);
      const auto k = static_cast<Index>(cliques_.size());
      const Index parent = earlier.empty() ? kNoNode : first_clique[earlier.back()];
      cliques_.push_back({earlier, earlier.size(), parent, {}});
      if (parent != kNoNode) {
        cliques_[k].beside.push_back(2 * k + 1);
        cliques_[parent].beside.push_back(2 * k);
      }
    }
    cliques_.back().nodes.push_back(turn);
    first_clique[turn] = static_cast<Index>(cliques_.size() - 1);
  }
  // Larger separators come first, so that a flower never looks at the many edges that it lacks.
  for (Clique& clique : cliques_) {
    std::ranges::stable_sort(clique.beside, std::greater(),
                             [&](Index flower) { return separator(flower).size(); });
  }
}

CliquePicking::Index CliquePicking::entry(Index flower) const {
  return flower % 2 == 0 ? flower / 2 : cliques_[flower / 2].parent;
}

Nodes CliquePicking::separator(Index flower) const {
  const Clique& below = cliques_[flower / 2];
  return Nodes(below.nodes).first(below.shared);
}

// Whether a step from one of the flower's cliques stays in it.
bool CliquePicking::leads_on(Index flower, Index step) const {
  return separator(step).size() > separator(flower).size() &&
         std::ranges::includes(separator(step), separator(flower));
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
    for (const Index step : cliques_[from].beside) {
      if (separator(step).size() <= separator(flower).size()) break;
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
    for (const Index step : cliques_[entry(arrival)].beside) {
      if (separator(step).size() <= separator(flower).size()) break;
      if ((step ^ 1) == arrival || !leads_on(flower, step)) continue;
      Value next = value;
      visit(step, next);
      if (cliques_[entry(step)].beside.size() > 1) pending.emplace_back(step, std::move(next));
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
  const std::size_t fixed = separator(flower).size();
  const std::vector<Index> inner = left_by(flower, entry(flower));
  if (inner.empty()) {
    own.count = factorials_[cliques_[entry(flower)].nodes.size() - fixed];
    return;
  }
  CountProduct product;
  for (const Index left : inner) product.multiply(flowers_[left].count);
  own.after_entry = product.value();
  // The terms are gathered by the size of their sets, which spares most of the long products.
  std::map<std::size_t, MemberCount> terms;
  terms[cliques_[entry(flower)].nodes.size() - fixed] = own.after_entry;
  walk(flower, own.after_entry, [&](Index step, MemberCount& left) {
    const Flower& behind = flowers_[step ^ 1];
    const Flower& ahead = flowers_[step];
    scale_count(left, behind.count, behind.after_entry);
    terms[separator(step).size() - fixed] -= left;
    scale_count(left, ahead.after_entry, ahead.count);
    terms[cliques_[entry(step)].nodes.size() - fixed] += left;
  });
  // Horner's scheme gives each term its factorial.
  MemberCount sum = 0;
  std::size_t size = terms.rbegin()->first;
  for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
    for (; size > term->first; --size) sum *= size;
    sum += term->second;
  }
  own.count = sum * factorials_[size];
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
  Flower& own = flowers_[flower];
  double sum = 0;
  const auto add = [&](Index step, double log_left) {
    const std::size_t free = cliques_[entry(step)].nodes.size() - separator(flower).size();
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
    const Nodes shared = separator(2 * k);
    if (!contains(shared, start[0])) return false;  // nor then does any higher one
    const std::size_t free = shared.size() - separator(flower).size();
    if (free < start.size() &&
        std::ranges::all_of(start.first(free), [&](Node v) { return contains(shared, v); })) {
      return true;
    }
  }
  return false;
}

// A clique, and in `start` the order of its free nodes. At least every second try succeeds.
CliquePicking::Index CliquePicking::draw_start(Index flower, Random& random,
                                               std::vector<Node>& start) {
  if (flowers_[flower].weights.empty()) weigh_cliques(flower);
  const std::vector<double>& weights = flowers_[flower].weights;
  while (true) {
    const auto place = std::ranges::lower_bound(weights, random.uniform() * weights.back());
    const Index clique = entry(flowers_[flower].entries[place - weights.begin()]);
    start.clear();
    std::ranges::set_difference(cliques_[clique].nodes, separator(flower),
                                std::back_inserter(start));
    random.shuffle(start);
    if (!starts_nearer_root(flower, clique, start)) return clique;
  }
}

Graph CliquePicking::draw(Random& random) {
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
