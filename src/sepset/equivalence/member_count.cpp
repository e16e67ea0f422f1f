#include "sepset/equivalence/member_count.hpp"

#include <bit>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <unordered_map>

#include "sepset/equivalence/member_search.hpp"
#include "sepset/graph/inducing_paths.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// A set of edge types, seen from one node, with a bit for each.
using Types = std::uint8_t;
constexpr std::array kTypeOfBit = {kLine, kArrow, kBackArrow, kBidirected};

constexpr Types bit_of(Ends type) {
  return 1 << (2 * static_cast<int>(type.near) + static_cast<int>(type.far));
}

template <class Test>
Types types_where(Types types, Test&& test) {
  Types kept = 0;
  for (const Ends type : kTypeOfBit) {
    if ((types & bit_of(type)) != 0 && test(type)) kept |= bit_of(type);
  }
  return kept;
}

// Undecided edges that depend on each other, and the nodes of all conditions that they are in.
struct EdgeGroup {
  std::vector<Pair> edges;
  NodeSet scope;
  std::pair<std::int64_t, Pair> pivot;  // the edge to decide first, after its weight
};

// The possible types of the edges of one member.
class EdgeTypes {
 public:
  // At first each edge has only the member's type.
  EdgeTypes(const Graph& member, GraphClass family, WorkMeter& meter)
      : member_(member), family_(family), meter_(meter), first_(1, 0) {
    for (Node v = 0; v < member.size(); ++v) {
      for (const Link& link : member.links(v)) types_.push_back(bit_of(link.ends));
      first_.push_back(types_.size());
    }
  }

  Types of(Node a, Node b) const { return types_[slot(a, b)]; }

  void set(Node a, Node b, Types types) {
    types_[slot(a, b)] = types;
    types_[slot(b, a)] =
        types_where(0xf, [&](Ends type) { return (types & bit_of(type.reversed())) != 0; });
  }

  // Drops the types that fit no others, starting around these nodes. Returns false if none is left.
  bool narrow(std::vector<Node> pending) {
    while (!pending.empty()) {
      const Node v = pending.back();
      pending.pop_back();
      meter_.spend(2 * member_.links(v).size() * member_.links(v).size());
      for (const Link& a : member_.links(v)) {
        const Types left = supported(v, a);
        if (left == 0) return false;
        if (left == of(v, a.node)) continue;
        set(v, a.node, left);
        pending.insert(pending.end(), {v, a.node});
      }
    }
    return true;
  }

  // The groups into which the undecided ones among these edges fall.
  std::vector<EdgeGroup> groups(const std::vector<Pair>& edges) const {
    // Its items are the edges, by the slot at the lower node, and then the strong components.
    boost::disjoint_sets_with_storage<> sets(types_.size() + member_.size());
    const std::vector<Node> core = cyclic_cores();
    const auto item = [&](Node a, Node b) { return slot(std::min(a, b), std::max(a, b)); };
    std::vector<Pair> open = edges;
    std::erase_if(open, [&](Pair edge) { return is_decided(edge.first, edge.second); });
    for (const auto& [a, b] : open) {
      if (core[a] != kNoNode && core[a] == core[b])
        sets.union_set(item(a, b), types_.size() + core[a]);
      for (const auto& [v, w] : {Pair{a, b}, Pair{b, a}}) {
        const bool all = may_break_c3(v);
        for (const Link& c : member_.links(v)) {
          if (c.node == w || is_decided(v, c.node)) continue;
          if (all || may_clash(v, w, c.node)) sets.union_set(item(a, b), item(v, c.node));
        }
      }
    }
    std::map<std::size_t, EdgeGroup> by_root;
    for (const auto& [a, b] : open) {
      EdgeGroup& group = by_root[sets.find_set(item(a, b))];
      group.edges.emplace_back(a, b);
      group.pivot = std::max(group.pivot, {weight(a, b, core), {a, b}});
      for (const Node v : {a, b}) {
        const NodeSet around = with(may_break_c3(v) ? member_.adjacents(v) : NodeSet{}, v);
        group.scope.insert(group.scope.end(), around.begin(), around.end());
      }
    }
    for (Node v = 0; v < member_.size(); ++v) {
      if (core[v] == kNoNode) continue;
      const auto group = by_root.find(sets.find_set(types_.size() + core[v]));
      if (group != by_root.end()) group->second.scope.push_back(v);
    }
    std::vector<EdgeGroup> groups;
    for (auto& [root, group] : by_root) {
      group.scope = to_set(std::move(group.scope));
      groups.push_back(std::move(group));
    }
    return groups;
  }

  // The ways to decide the edges of a group, within its scope. Other edges keep the member's types.
  MemberCount count(const EdgeGroup& group) const {
    for (const Node v : group.scope) meter_.spend(10 + member_.links(v).size());
    const Graph part = member_.induced(group.scope);
    EdgeTypes types(part, family_, meter_);
    const auto place = [&](Node v) {
      return static_cast<Node>(std::ranges::lower_bound(group.scope, v) - group.scope.begin());
    };
    EdgeGroup whole{{}, all_nodes(part.size()), {}};
    for (const auto& [a, b] : group.edges) {
      whole.edges.emplace_back(place(a), place(b));
      types.set(place(a), place(b), of(a, b));
    }
    const auto allows = [&](const Edge& edge) {
      return (types.of(edge.from, edge.to) & bit_of(edge.ends)) != 0;
    };
    if (const auto count = count_on_forest(part, family_, allows, meter_)) return *count;
    whole.pivot.second = {place(group.pivot.second.first), place(group.pivot.second.second)};
    KnownCounts known;
    return types.sum_over_pivot(whole, known);
  }

 private:
  using KnownCounts = std::unordered_map<std::string, MemberCount>;

  std::size_t slot(Node a, Node b) const { return first_[a] + member_.position(a, b); }
  bool is_decided(Node a, Node b) const { return std::has_single_bit(of(a, b)); }

  // Edges that join the most cycles go first, since deciding them splits groups soonest.
  std::int64_t weight(Node a, Node b, Nodes core) const {
    if (core[a] == kNoNode || core[a] != core[b]) return 1;
    std::int64_t product = 1;
    for (const Node v : {a, b}) {
      product *= std::ranges::count_if(
          member_.links(v), [&](const Link& link) { return core[link.node] == core[v]; });
    }
    return product;
  }

  // All that the count of a group depends on: its edges, and the decided ones in its scope.
  std::string state_of(const EdgeGroup& group) const {
    std::string state(types_.size(), 0);
    for (const Node v : group.scope) {
      for (const auto& [w, ends] : member_.links(v)) {
        if (is_decided(v, w) && contains(group.scope, w))
          state[slot(v, w)] = static_cast<char>(of(v, w));
      }
    }
    for (const auto& [a, b] : group.edges) state[slot(a, b)] = static_cast<char>(of(a, b));
    return state;
  }

  MemberCount sum_over_pivot(const EdgeGroup& group, KnownCounts& known) const {
    meter_.spend(types_.size());
    std::string state = state_of(group);
    if (const auto found = known.find(state); found != known.end()) return found->second;
    const auto [a, b] = group.pivot.second;
    MemberCount sum = 0;
    for (const Ends type : kTypeOfBit) {
      if ((of(a, b) & bit_of(type)) == 0) continue;
      meter_.spend(100 + 8 * types_.size());
      EdgeTypes next = *this;
      next.set(a, b, bit_of(type));
      if (!next.narrow({a, b}) || !next.is_legal()) continue;
      MemberCount product = 1;
      for (const EdgeGroup& part : next.groups(group.edges))
        product *= next.sum_over_pivot(part, known);
      sum += product;
    }
    return known[std::move(state)] = sum;
  }

  // Whether the edges v, a and v, c can have these types, whatever the others have.
  bool fit(Node v, Node a, Ends to_a, Node c, Ends to_c) const {
    if (is_bad_meeting(to_a, to_c, family_)) return false;
    return member_.adjacent(a, c) || is_triplex(to_a, to_c) == is_triplex(own(v, a), own(v, c));
  }

  Ends own(Node a, Node b) const { return member_.links(a)[member_.position(a, b)].ends; }

  bool may_clash(Node v, Node a, Node c) const {
    return types_where(of(v, a), [&](Ends to_a) {
             return types_where(of(v, c), [&](Ends to_c) { return !fit(v, a, to_a, c, to_c); }) !=
                    0;
           }) != 0;
  }

  // The types of the edge v, a that fit each other edge at v, and the triangle that they are in.
  Types supported(Node v, const Link& a) const {
    Types left = of(v, a.node);
    for (const Link& c : member_.links(v)) {
      if (c.node == a.node) continue;
      const Types thirds = member_.adjacent(a.node, c.node) ? of(a.node, c.node) : 0;
      const auto fits = [&](Ends to_a, Ends to_c) {
        const auto closes = [&](Ends third) {
          return !is_bad_triangle({to_a, third, to_c.reversed()}, family_);
        };
        return fit(v, a.node, to_a, c.node, to_c) &&
               (thirds == 0 || types_where(thirds, closes) != 0);
      };
      const Types others = of(v, c.node);
      left = types_where(left, [&](Ends to_a) {
        return types_where(others, [&](Ends to_c) { return fits(to_a, to_c); }) != 0;
      });
    }
    return left;
  }

  bool may_break_c3(Node v) const {
    meter_.spend(member_.links(v).size());
    const auto with_type = [&](Ends type) {
      return std::count_if(types_.data() + first_[v], types_.data() + first_[v + 1],
                           [&](Types types) { return (types & bit_of(type)) != 0; });
    };
    return family_ == GraphClass::mamp && member_.links(v).size() > 2 && with_type(kLine) > 1 &&
           with_type(kBidirected) > 0;
  }

  // Whether the decided edges break no condition. Narrowing has closed each triangle of two lines.
  bool is_legal() const {
    std::vector<Edge> decided;
    std::vector<Edge> undecided;
    for (const auto& [a, b, ends] : member_.edges()) {
      if (is_decided(a, b)) {
        decided.push_back({a, b, kTypeOfBit[std::countr_zero(of(a, b))]});
      } else {
        undecided.push_back({a, b, kCircles});
      }
    }
    const bool is_mag = family_ == GraphClass::mag;
    Graph graph(member_.names(), decided);
    if (!belongs_to(graph, is_mag ? GraphClass::ancestral : family_)) return false;
    if (!is_mag) return true;
    for (const auto& [a, b, ends] : undecided) graph.set(a, b, ends);
    return !any_inducing_pair(graph, [](Node, Node) { return true; });
  }

  // Each node's strong component of possible arcs, or kNoNode if peeling its leaves removes the
  // node.
  std::vector<Node> cyclic_cores() const {
    std::vector<Node> core = strong_components(member_, [&](Node v, std::size_t i) {
      return types_[first_[v] + i] != bit_of(kBackArrow);
    });
    std::vector<Node> degree(member_.size());
    std::vector<Node> leaves;
    for (Node v = 0; v < member_.size(); ++v) {
      for (const Link& link : member_.links(v)) degree[v] += core[link.node] == core[v] ? 1 : 0;
      if (degree[v] < 2) leaves.push_back(v);
    }
    while (!leaves.empty()) {
      const Node v = leaves.back();
      leaves.pop_back();
      for (const Link& link : member_.links(v)) {
        if (core[link.node] == core[v] && --degree[link.node] == 1) leaves.push_back(link.node);
      }
      core[v] = kNoNode;
    }
    return core;
  }

  const Graph& member_;
  GraphClass family_;
  WorkMeter& meter_;
  std::vector<std::uint32_t> first_;  // where each node's ends start in types_
  std::vector<Types> types_;
};

}  // namespace

MemberCount count_by_groups(const Graph& member, GraphClass family, bool selection,
                            WorkMeter& meter) {
  const MemberSearch search(member, family, selection);
  EdgeTypes types(member, family, meter);
  std::vector<Pair> edges;
  for (const auto& [a, b, ends] : member.edges()) {
    Types possible = 0;
    for (const Ends type : search.possible_types(a, b)) possible |= bit_of(type);
    types.set(a, b, possible);
    edges.push_back(pair_of(a, b));
  }
  types.narrow(all_nodes(member.size()));
  CountProduct product;
  for (const EdgeGroup& group : types.groups(edges)) product.multiply(types.count(group));
  return product.value();
}

}  // namespace sepset
