#include "sepset/equivalence/forbidden_cycles.hpp"

#include "sepset/graph/traversal.hpp"

namespace sepset {

// The biconnected parts are those of Hopcroft and Tarjan (1973).
std::vector<std::vector<EdgeId>> cyclic_blocks(const PossibleTypes& types,
                                               std::span<const EdgeId> edges) {
  if (edges.empty()) return {};
  const Graph& graph = types.member();
  types.meter().spend(8 * (graph.size() + types.edge_count()) + 16 * edges.size());
  std::vector<char> is_unseen(types.edge_count());
  for (const EdgeId edge : edges) is_unseen[edge] = 1;
  const std::vector<Node> strong = strong_components(graph, [&](Node v, std::size_t i) {
    return is_unseen[types.edge_at(v, i)] != 0 && types.at(v, i) != bit_of(kBackArrow);
  });

  struct Frame {
    Node node;
    std::size_t next_link;
    std::size_t first_edge;  // the place in `trail` of the edge that led here
    Node highest;            // the least depth that an edge from its subtree reaches
  };
  std::vector<std::vector<EdgeId>> blocks;
  std::vector<Node> depth(graph.size(), kNoNode);
  std::vector<EdgeId> trail;
  std::vector<Frame> path;
  const auto enter = [&](Node v, std::size_t first_edge) {
    depth[v] = static_cast<Node>(path.size());
    path.push_back({v, 0, first_edge, depth[v]});
  };
  for (const EdgeId first : edges) {
    if (const Node root = types.pair(first).first; depth[root] == kNoNode) enter(root, 0);
    while (!path.empty()) {
      Frame& top = path.back();
      if (top.next_link < graph.links(top.node).size()) {
        const Node w = graph.links(top.node)[top.next_link].node;
        const EdgeId edge = types.edge_at(top.node, top.next_link++);
        if (std::exchange(is_unseen[edge], 0) == 0 || strong[w] != strong[top.node]) continue;
        trail.push_back(edge);
        if (depth[w] == kNoNode) {
          enter(w, trail.size() - 1);
        } else {
          top.highest = std::min(top.highest, depth[w]);
        }
        continue;
      }
      const Frame done = top;
      path.pop_back();
      if (path.empty()) break;
      path.back().highest = std::min(path.back().highest, done.highest);
      if (done.highest < depth[path.back().node]) continue;
      const auto block = std::span(trail).subspan(done.first_edge);
      if (block.size() > 1) blocks.emplace_back(block.begin(), block.end());
      trail.resize(done.first_edge);
    }
  }
  return blocks;
}

Routes::Routes(PossibleTypes& types, std::span<const EdgeId> edges) : types_(types), edges_(edges) {
  for (const EdgeId edge : edges) {
    if (types.is_open(edge))
      ends_.insert(ends_.end(), {types.pair(edge).first, types.pair(edge).second});
  }
  types.meter().spend(6 * ends_.size());
  ends_ = to_set(std::move(ends_));
}

// An edge counts as plain or special only if all its possible types are.
void Routes::follow(CycleRule rule, Nodes sources) {
  types_.meter().spend(types_.member().size());
  reached_.assign(types_.member().size(), {});
  for (std::size_t i = 0; i < sources.size(); ++i) reached_[sources[i]].plainly = 1ULL << i;
  std::uint64_t gained = 1;
  const auto step = [&](Node a, Node b, Types types) {
    const Reached from = reached_[a];
    Reached more = (types & ~rule.plain) == 0 ? from : Reached{};
    if ((types & ~rule.special) == 0) more.specially |= from.plainly;
    Reached& to = reached_[b];
    gained |= (more.plainly & ~to.plainly) | (more.specially & ~to.specially);
    to = {to.plainly | more.plainly, to.specially | more.specially};
  };
  for (bool forwards = true; std::exchange(gained, 0) != 0; forwards = !forwards) {
    types_.meter().spend(2 * edges_.size());
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      const EdgeId edge = edges_[forwards ? i : edges_.size() - 1 - i];
      const auto [a, b] = types_.pair(edge);
      step(a, b, types_.of(edge));
      step(b, a, reversed(types_.of(edge)));
    }
  }
}

// Calls visit(rule, sources) after each search, until one returns false. Returns whether none did.
template <class Visit>
bool Routes::for_each_search(Visit&& visit) {
  constexpr std::size_t kAtATime = 64;
  constexpr Types kArrows = bit_of(kArrow);
  constexpr Types kSpouses = bit_of(kBidirected);
  constexpr Types kLines = bit_of(kLine);
  constexpr std::array kOfMags = {CycleRule{kArrows, kArrows}, CycleRule{kSpouses, kArrows}};
  constexpr std::array kOfChainGraphs = {CycleRule{kArrows, kArrows | kSpouses | kLines},
                                         CycleRule{kSpouses, kLines}};
  std::span<const CycleRule> rules = types_.family() == GraphClass::mag ? kOfMags : kOfChainGraphs;
  if (types_.family() == GraphClass::amp || types_.family() == GraphClass::mvr)
    rules = rules.first(1);
  for (const CycleRule rule : rules) {
    for (std::size_t first = 0; first < ends_.size(); first += kAtATime) {
      const Nodes sources = Nodes(ends_).subspan(first, std::min(kAtATime, ends_.size() - first));
      follow(rule, sources);
      if (!visit(rule, sources)) return false;
    }
  }
  return true;
}

bool Routes::narrow(std::vector<Node>& changed) {
  const Graph& graph = types_.member();
  return for_each_search([&](CycleRule rule, Nodes sources) {
    for (std::size_t k = 0; k < sources.size(); ++k) {
      const Node b = sources[k];
      if ((reached_[b].specially >> k & 1) != 0) return false;
      types_.meter().spend(2 * graph.links(b).size());
      for (std::size_t i = 0; i < graph.links(b).size(); ++i) {
        const EdgeId edge = types_.edge_at(b, i);
        if (!types_.is_open(edge)) continue;
        // The edge from a would close the routes from b to a.
        const Node a = graph.links(b)[i].node;
        Types closing = (reached_[a].plainly >> k & 1) != 0 ? rule.special : 0;
        if ((reached_[a].specially >> k & 1) != 0) closing |= rule.plain;
        const Types left = types_.of(edge) & ~(a < b ? closing : reversed(closing));
        if (left == 0) return false;
        if (left == types_.of(edge)) continue;
        types_.set(edge, left);
        changed.insert(changed.end(), {a, b});
      }
    }
    return true;
  });
}

void Routes::describe(std::string& key) {
  const auto append = [&](std::uint64_t bits, std::size_t count) {
    for (std::size_t i = 0; i < count; i += 8) key.push_back(static_cast<char>(bits >> i));
  };
  for (const Node v : ends_) append(v, 32);
  for_each_search([&](CycleRule, Nodes sources) {
    types_.meter().spend(ends_.size() * (2 + sources.size() / 4));
    for (const Node v : ends_) {
      append(reached_[v].plainly, sources.size());
      append(reached_[v].specially, sources.size());
    }
    return true;
  });
}

}  // namespace sepset
