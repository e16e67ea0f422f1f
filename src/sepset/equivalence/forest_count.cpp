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

using Ways = std::map<TypedEdges, Subtotal>;

class ForestCounter {
 public:
  ForestCounter(const PossibleTypes& types, Cases& cases)
      : types_(types), cases_(cases), is_done_(types.member().size()) {}

  // Each node of the tree must come after the one above it.
  Subtotal of_tree(Nodes nodes) {
    for (std::size_t k = nodes.size(); k-- > 1;) {
      const Node v = nodes[k];
      is_done_[v] = true;
      const auto links = types_.member().links(v);
      for (std::size_t i = 0; i < links.size(); ++i) {
        if (!is_done_[links[i].node]) join(v, links[i], types_.at(v, i));
      }
    }
    is_done_[nodes[0]] = true;
    Subtotal sum;
    for (const auto& [edges, subtotal] : take_ways(nodes[0]))
      cases_.add(sum, {}, std::array{&subtotal});
    return sum;
  }

 private:
  static constexpr std::size_t kStepsOfAWay = 20;

  Ways take_ways(Node v) {
    if (auto entry = below_.extract(v)) return std::move(entry.mapped());
    Ways of_leaf;
    of_leaf[{}].count = 1;
    return of_leaf;
  }

  // Adds the subtree of v to the ways of the node above it.
  void join(Node v, const Link& up, Types possible) {
    const GraphClass family = types_.family();
    const Ways subtree = take_ways(v);
    const Ways before = take_ways(up.node);
    Ways& after = below_[up.node];
    for (const Ends type : kTypeOfBit) {
      if ((possible & bit_of(type)) == 0) continue;
      const Edge edge{v, up.node, type};
      const std::span decided(&edge, possible == bit_of(type) ? 0 : 1);
      Subtotal factor;
      for (const auto& [edges, subtotal] : subtree) {
        if (edges.with(up.ends, type, family)) cases_.add(factor, {}, std::array{&subtotal});
      }
      if (factor.count == 0) continue;
      for (const auto& [edges, subtotal] : before) {
        types_.meter().spend(kStepsOfAWay + std::size_t{factor.count.backend().size()} *
                                                subtotal.count.backend().size());
        if (const auto more = edges.with(up.ends.reversed(), type.reversed(), family))
          cases_.add(after[*more], decided, std::array{&std::as_const(factor), &subtotal});
      }
    }
  }

  const PossibleTypes& types_;
  Cases& cases_;
  std::vector<bool> is_done_;
  std::map<Node, Ways> below_;  // for nodes that have some of their subtrees
};

}  // namespace

std::optional<Subtotal> count_on_forest(const PossibleTypes& types, Cases& cases) {
  const Graph& member = types.member();
  const std::vector<NodeSet> parts = group_by(components(member, kAnyLink));
  if (std::cmp_not_equal(types.edge_count() + parts.size(), member.size())) return std::nullopt;
  ForestCounter counter(types, cases);
  Reach reach(member.size());
  Subtotal product{1};
  for (const NodeSet& tree : parts) {
    const Subtotal earlier = std::exchange(product, {});
    const Subtotal of_tree = counter.of_tree(reach.from(member, tree[0], kAnyLink));
    cases.add(product, {}, std::array{&earlier, &of_tree});
  }
  return product;
}

}  // namespace sepset
