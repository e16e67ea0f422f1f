#include "sepset/graph/chain_order.hpp"

#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

constexpr std::int64_t kTopLevel = std::int64_t{1} << 62;  // all lie above 0 and below this

}  // namespace

ChainOrder::ChainOrder(const Graph& graph)
    : forwards_{1, kBackArrow, Marker(graph.size())}, backwards_{-1, kArrow, Marker(graph.size())} {
  const auto leads_on = [&](Node v, std::size_t i) { return graph.links(v)[i].ends != kBackArrow; };
  for (const Node rank : strong_components(graph, leads_on))
    levels_.push_back((rank + 1) * (kTopLevel / (graph.size() + 1)));
}

bool ChainOrder::has_cycle(const Graph& graph) {
  for (; !misfits_.empty(); misfits_.pop_back()) {
    auto [a, b] = misfits_.back();
    const std::optional<Ends> ends = graph.ends(a, b);
    if (!ends || fits(a, {b, *ends})) continue;
    const bool is_arrow = ends->near != ends->far;
    if (is_arrow ? ends == kBackArrow : levels_[a] < levels_[b]) std::swap(a, b);
    if (!make_fit(graph, a, b, is_arrow)) return true;
  }
  return false;
}

// The edge leads to a level that is not higher. Returns false if edges that fit lead back.
bool ChainOrder::make_fit(const Graph& graph, Node from, Node to, bool is_arrow) {
  const Level low = levels_[to];
  const Level high = levels_[from];
  const auto start = [&](Side& side, Node v) {
    side.seen.clear();
    side.seen.add(v);
    side.waiting.assign(1, {side.sign * levels_[v], v});
    side.taken.clear();
  };
  start(forwards_, to);
  start(backwards_, from);
  // Each side takes at least the chain component of its end.
  while (forwards_.next() == low || -backwards_.next() == high ||
         forwards_.next() <= -backwards_.next()) {
    const bool goes_forwards =
        forwards_.next() == low ||
        (-backwards_.next() != high && forwards_.taken.size() <= backwards_.taken.size());
    if (!(goes_forwards ? advance(graph, forwards_, backwards_, high)
                        : advance(graph, backwards_, forwards_, -low))) {
      return false;
    }
  }
  // Only nodes on the wrong side of the level at which the searches passed need to move.
  const Level cut = std::max(-backwards_.next(), low);
  std::erase_if(forwards_.taken, [&](Node v) { return levels_[v] > cut; });
  std::erase_if(backwards_.taken, [&](Node v) { return levels_[v] <= cut; });
  swap_taken(graph, is_arrow);
  return true;
}

// Takes the side's next node. Returns false if that meets the other side.
bool ChainOrder::advance(const Graph& graph, Side& side, const Side& other, Level farthest) {
  std::ranges::pop_heap(side.waiting, std::greater());
  const Node v = side.waiting.back().second;
  side.waiting.pop_back();
  side.taken.push_back(v);
  for (const Link& link : graph.links(v)) {
    const Level level = side.sign * levels_[link.node];
    if (link.ends == side.against || level > farthest || !fits(v, link)) continue;
    if (other.seen.has(link.node)) return false;
    if (!side.seen.add(link.node)) continue;
    side.waiting.emplace_back(level, link.node);
    std::ranges::push_heap(side.waiting, std::greater());
  }
  return true;
}

// Spaces the nodes evenly between their other parents and children: first those that the backward
// side took, then the others. The two ends of a symmetric edge share the level in the middle.
void ChainOrder::swap_taken(const Graph& graph, bool is_arrow) {
  std::vector<Node>& moved = backwards_.taken;
  const std::size_t earlier = moved.size();
  std::ranges::reverse(moved);
  moved.insert(moved.end(), forwards_.taken.begin(), forwards_.taken.end());
  Marker& is_moved = backwards_.seen;
  is_moved.clear();
  for (const Node v : moved) is_moved.add(v);
  Level level = 0;
  Level step = 0;
  while (true) {
    Level ceiling = kTopLevel;
    level = earlier == 0 ? levels_[moved[0]] : 0;  // an arrow's ends were level, and one stays
    for (const Node v : moved) {
      for (const Link& link : graph.links(v)) {
        if (is_moved.has(link.node) || !fits(v, link)) continue;
        if (link.ends == kArrow) ceiling = std::min(ceiling, levels_[link.node]);
        if (link.ends == kBackArrow) level = std::max(level, levels_[link.node]);
      }
    }
    step = (ceiling - level) / (std::ssize(moved) + 1);
    if (step > 0) break;
    spread_levels();
  }
  Level before = 0;
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const Level own = levels_[moved[i]];
    if (i == earlier ? is_arrow : own != before) level += step;
    before = own;
    levels_[moved[i]] = level;
  }
}

// Keeps their order and their ties.
void ChainOrder::spread_levels() {
  std::vector<Level> sorted = levels_;
  std::ranges::sort(sorted);
  const Level step = kTopLevel / (std::ssize(sorted) + 1);
  for (Level& level : levels_)
    level = (std::ranges::lower_bound(sorted, level) - sorted.begin() + 1) * step;
}

}  // namespace sepset
