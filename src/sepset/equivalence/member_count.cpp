#include "sepset/equivalence/member_count.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <unordered_map>

#include "sepset/equivalence/forbidden_cycles.hpp"
#include "sepset/equivalence/forest_count.hpp"
#include "sepset/equivalence/member_search.hpp"
#include "sepset/graph/inducing_paths.hpp"

namespace sepset {
namespace {

// Open edges that depend on each other, and all edges of the cycles that they may be on.
struct EdgeGroup {
  std::vector<EdgeId> open;  // sorted
  std::vector<EdgeId> cyclic;
};

NodeSet ends_of_edges(const PossibleTypes& types, std::span<const EdgeId> edges) {
  std::vector<Node> ends;
  for (const EdgeId edge : edges)
    ends.insert(ends.end(), {types.pair(edge).first, types.pair(edge).second});
  return to_set(std::move(ends));
}

// The groups into which the edges of one fall that are still open.
std::vector<EdgeGroup> split_group(const PossibleTypes& types, const EdgeGroup& group) {
  std::vector<EdgeId> open = group.open;
  std::erase_if(open, [&](EdgeId edge) { return !types.is_open(edge); });
  if (open.empty()) return {};
  boost::disjoint_sets_with_storage<> sets(types.edge_count());
  for (const Node v : ends_of_edges(types, open)) {
    const bool all = types.may_break_c3(v);
    for (std::size_t i = 0; i < types.member().links(v).size(); ++i) {
      if (!types.is_open(types.edge_at(v, i))) continue;
      types.meter().spend(8 + 4 * i);
      for (std::size_t j = 0; j < i; ++j) {
        if (types.is_open(types.edge_at(v, j)) && (all || types.may_clash(v, i, j)))
          sets.union_set(types.edge_at(v, i), types.edge_at(v, j));
      }
    }
  }
  const std::vector<std::vector<EdgeId>> blocks = cyclic_blocks(types, group.cyclic);
  for (const auto& block : blocks) {
    for (const EdgeId edge : block) sets.union_set(block[0], edge);
  }
  std::vector<EdgeGroup> groups;
  std::vector<std::int32_t> place(types.edge_count(), kNoNode);
  for (const EdgeId edge : open) {
    std::int32_t& own = place[sets.find_set(edge)];
    if (own == kNoNode) {
      own = static_cast<std::int32_t>(groups.size());
      groups.emplace_back();
    }
    groups[own].open.push_back(edge);
  }
  for (const auto& block : blocks) {
    if (const std::int32_t own = place[sets.find_set(block[0])]; own != kNoNode)
      groups[own].cyclic.insert(groups[own].cyclic.end(), block.begin(), block.end());
  }
  return groups;
}

// The nodes of all conditions that the edges of a group are in.
NodeSet scope_of(const PossibleTypes& types, const EdgeGroup& group) {
  std::vector<Node> scope = ends_of_edges(types, group.cyclic);
  for (const Node v : ends_of_edges(types, group.open)) {
    const NodeSet around = with(types.may_break_c3(v) ? types.member().adjacents(v) : NodeSet{}, v);
    scope.insert(scope.end(), around.begin(), around.end());
  }
  return to_set(std::move(scope));
}

class GroupCounter {
 public:
  GroupCounter(PossibleTypes& types, Cases& cases)
      : types_(types), cases_(cases), typed_(types.member()) {}

  Subtotal count(const EdgeGroup& group) {
    Subtotal subtotal;
    Routes routes(types_, group.cyclic);
    if (settle({}, routes)) add_case(subtotal, group);
    return subtotal;
  }

 private:
  // Narrows after a change at these nodes. Returns whether the decided edges break no condition.
  bool settle(std::vector<Node> changed, Routes& routes) {
    do {
      if (!types_.narrow(std::exchange(changed, {})) || !routes.narrow(changed)) return false;
    } while (!changed.empty());
    return true;
  }

  bool has_inducing_path() {
    types_.meter().spend(200 + 24 * types_.edge_count());
    for (EdgeId edge = 0; edge < types_.edge_count(); ++edge) {
      const auto [a, b] = types_.pair(edge);
      typed_.set(a, b, types_.is_open(edge) ? kCircles : types_.decided(edge).ends);
    }
    return any_inducing_pair(typed_, [](Node, Node) { return true; });
  }

  // Adds the ways to finish a group, of which some edges have just been decided.
  void add_case(Subtotal& sum,
                const EdgeGroup& group) {  // NOLINT(misc-no-recursion): see the header
    if (types_.family() == GraphClass::mag && !group.cyclic.empty() && has_inducing_path()) return;
    std::vector<const Subtotal*> factors;
    for (const EdgeGroup& part : split_group(types_, group)) {
      factors.push_back(&sum_over_pivot(part));
      if (factors.back()->count == 0) return;
    }
    std::vector<Edge> decided;
    for (const EdgeId edge : group.open) {
      if (!types_.is_open(edge)) decided.push_back(types_.decided(edge));
    }
    cases_.add(sum, decided, factors);
  }

  const Subtotal& sum_over_pivot(const EdgeGroup& group) {  // NOLINT(misc-no-recursion)
    Routes routes(types_, group.cyclic);
    const auto [entry, is_new] = known_.try_emplace(key_of(group, routes));
    Subtotal& sum = entry->second;
    if (!is_new) return sum;
    const EdgeId edge = pivot(group);
    const std::vector<Types> before = types_.all();
    for (const Ends type : kTypeOfBit) {
      if ((before[edge] & bit_of(type)) == 0) continue;
      types_.meter().spend(300 + 2 * types_.edge_count() + 16 * group.open.size());
      types_.set(edge, bit_of(type));
      if (settle({types_.pair(edge).first, types_.pair(edge).second}, routes)) add_case(sum, group);
      types_.restore(before);
    }
    return sum;
  }

  // Edges that join the most cycles go first, since deciding them splits groups soonest.
  EdgeId pivot(const EdgeGroup& group) const {
    std::vector<std::int64_t> degree(types_.member().size());
    for (const EdgeId edge : group.cyclic) {
      ++degree[types_.pair(edge).first];
      ++degree[types_.pair(edge).second];
    }
    std::pair<std::int64_t, EdgeId> best{0, group.open[group.open.size() / 2]};
    for (const EdgeId edge : group.cyclic) {
      const auto [a, b] = types_.pair(edge);
      if (types_.is_open(edge)) best = std::max(best, {degree[a] * degree[b], edge});
    }
    return best.second;
  }

  // All that the count of a group depends on. Inducing paths need more than the routes.
  std::string key_of(const EdgeGroup& group, Routes& routes) const {
    types_.meter().spend(100 + types_.edge_count() + 8 * group.open.size());
    std::string key(types_.edge_count(), 0);
    const auto enter = [&](EdgeId edge) { key[edge] = static_cast<char>(types_.of(edge)); };
    for (const EdgeId edge : group.open) enter(edge);
    if (types_.family() == GraphClass::mag) {
      for (const EdgeId edge : group.cyclic) enter(edge);
      return key;
    }
    for (const Node v : ends_of_edges(types_, group.open)) {
      if (!types_.may_break_c3(v)) continue;
      for (std::size_t i = 0; i < types_.member().links(v).size(); ++i) {
        const Types types = types_.at(v, i);
        if (types == bit_of(kLine) || types == bit_of(kBidirected)) enter(types_.edge_at(v, i));
      }
    }
    routes.describe(key);
    return key;
  }

  PossibleTypes& types_;
  Cases& cases_;
  Graph typed_;  // for the search for inducing paths
  std::unordered_map<std::string, Subtotal> known_;
};

// The ways to decide the edges of a group, within its scope. Other edges keep the member's types.
Subtotal count_in_scope(const PossibleTypes& whole, const EdgeGroup& group, const NodeSet& scope,
                        Cases& cases) {
  for (const Node v : scope) whole.meter().spend(10 + whole.member().links(v).size());
  const Graph part = whole.member().induced(scope);
  PossibleTypes types(part, whole.family(), whole.meter());
  const auto in_part = [&](std::vector<EdgeId> edges) {
    const auto place = [&](Node v) {
      return static_cast<Node>(std::ranges::lower_bound(scope, v) - scope.begin());
    };
    for (EdgeId& edge : edges) {
      const Node a = place(whole.pair(edge).first);
      const EdgeId own = types.edge_at(a, part.position(a, place(whole.pair(edge).second)));
      types.set(own, whole.of(edge));
      edge = own;
    }
    return edges;
  };
  const EdgeGroup own{in_part(group.open), in_part(group.cyclic)};
  if (std::optional<Subtotal> subtotal = count_on_forest(types, cases)) return std::move(*subtotal);
  return GroupCounter(types, cases).count(own);
}

}  // namespace

GroupCounts::GroupCounts(const Graph& member, GraphClass family, bool selection, bool for_draws,
                         WorkMeter& meter)
    : member_(member) {
  const MemberSearch search(member, family, selection);
  PossibleTypes types(member, family, meter);
  const std::vector<EdgeId> edges = all_nodes(types.edge_count());
  for (const EdgeId edge : edges) {
    Types possible = 0;
    for (const Ends type : search.possible_types(types.pair(edge).first, types.pair(edge).second))
      possible |= bit_of(type);
    types.set(edge, possible);
  }
  types.narrow(all_nodes(member.size()));
  for (const EdgeGroup& group : split_group(types, {edges, edges})) {
    Counted counted{scope_of(types, group), Cases(for_draws), {}};
    counted.subtotal = count_in_scope(types, group, counted.nodes, counted.cases);
    groups_.push_back(std::move(counted));
  }
}

MemberCount GroupCounts::count() const {
  CountProduct product;
  for (const Counted& group : groups_) product.multiply(group.subtotal.count);
  return product.value();
}

Graph GroupCounts::draw(Random& random) const {
  Graph member = member_;
  for (const auto& [nodes, cases, subtotal] : groups_) {
    for (const auto& [a, b, ends] : cases.draw(subtotal, random))
      member.set(nodes[a], nodes[b], ends);
  }
  return member;
}

}  // namespace sepset
