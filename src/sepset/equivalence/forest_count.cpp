#include "sepset/equivalence/forest_count.hpp"

#include <map>
#include <set>

#include "sepset/equivalence/member_search.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// The edges at one node that have a type so far.
struct TypedEdges {
  std::set<std::pair<Ends, Ends>> types;  // in the member, and as chosen
  int lines = 0;                          // up to two
  bool has_spouse = false;

  // With one more edge, unless that breaks a condition.
  std::optional<TypedEdges> with(Ends own, Ends type, GraphClass family) const {
    for (const auto& [other_own, other] : types) {
      if (is_bad_meeting(type, other, family) ||
          is_triplex(type, other) != is_triplex(own, other_own)) {
        return std::nullopt;
      }
    }
    TypedEdges more{types, std::min(2, lines + (type == kLine ? 1 : 0)),
                    has_spouse || type == kBidirected};
    if (more.lines == 2 && more.has_spouse) return std::nullopt;  // C3
    more.types.emplace(own, type);
    return more;
  }

  auto operator<=>(const TypedEdges&) const = default;
};

using Ways = std::map<TypedEdges, MemberCount>;

class ForestCounter {
 public:
  ForestCounter(const Graph& member, GraphClass family,
                const std::function<bool(const Edge&)>& allows, WorkMeter& meter)
      : member_(member),
        family_(family),
        types_(edge_types(family)),
        allows_(allows),
        meter_(meter) {}

  // Each node of the tree must come after the one above it.
  MemberCount of_tree(Nodes nodes, std::vector<bool>& is_done) {
    for (std::size_t i = nodes.size(); i-- > 1;) {
      const Node v = nodes[i];
      is_done[v] = true;
      for (const Link& link : member_.links(v)) {
        if (!is_done[link.node]) join(v, link);
      }
    }
    is_done[nodes[0]] = true;
    MemberCount sum = 0;
    for (const auto& [edges, count] : take_ways(nodes[0])) sum += count;
    return sum;
  }

 private:
  static constexpr std::size_t kStepsOfAWay = 20;

  Ways take_ways(Node v) {
    if (auto entry = below_.extract(v)) return std::move(entry.mapped());
    Ways of_leaf;
    of_leaf[{}] = 1;
    return of_leaf;
  }

  // Adds the subtree of v to the ways of the node above it.
  void join(Node v, const Link& up) {
    const Ways subtree = take_ways(v);
    const Ways before = take_ways(up.node);
    Ways& after = below_[up.node];
    for (const Ends type : types_) {
      if (!allows_({v, up.node, type})) continue;
      MemberCount factor = 0;
      for (const auto& [edges, count] : subtree) {
        if (edges.with(up.ends, type, family_)) factor += count;
      }
      if (factor == 0) continue;
      for (const auto& [edges, count] : before) {
        meter_.spend(kStepsOfAWay + std::size_t{factor.backend().size()} * count.backend().size());
        if (const auto more = edges.with(up.ends.reversed(), type.reversed(), family_))
          after[*more] += factor * count;
      }
    }
  }

  const Graph& member_;
  GraphClass family_;
  std::vector<Ends> types_;
  const std::function<bool(const Edge&)>& allows_;
  WorkMeter& meter_;
  std::map<Node, Ways> below_;  // for nodes that have some of their subtrees
};

}  // namespace

std::optional<MemberCount> count_on_forest(const Graph& member, GraphClass family,
                                           const std::function<bool(const Edge&)>& allows,
                                           WorkMeter& meter) {
  const std::vector<NodeSet> parts = group_by(components(member, kAnyLink));
  if (std::cmp_not_equal(member.edge_count() + parts.size(), member.size())) return std::nullopt;
  ForestCounter counter(member, family, allows, meter);
  Reach reach(member.size());
  std::vector<bool> is_done(member.size());
  MemberCount product = 1;
  for (const NodeSet& tree : parts)
    product *= counter.of_tree(reach.from(member, tree[0], kAnyLink), is_done);
  return product;
}

}  // namespace sepset
