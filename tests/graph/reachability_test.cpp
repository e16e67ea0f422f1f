#include "sepset/graph/reachability.hpp"

#include <gtest/gtest.h>

#include "sepset/graph/traversal.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/graphs.hpp"

namespace sepset {

// The rule of the header's example. One search serves graphs of many sizes in turn.
TEST(Reachability, FollowsARuleWithTwoStates) {
  using State = Reachability::State;
  static constexpr State kBefore = 1;
  static constexpr State kAfter = 2;
  const auto rule = [](Node, State state, const Link& link) {
    if (link.ends == kArrow) return state;
    return link.ends == kBidirected && state == kBefore ? kAfter : Reachability::kBlocked;
  };
  Random random(1);
  Reachability search;
  for (int round = 0; round < 200; ++round) {
    const Graph graph = random_graph(GraphClass::admg, 4 + random.below(20), 3, random);
    const NodeSet source{0};
    Reach below(graph.size());
    NodeSet spouses;
    for (const Node v : below.from(graph, source, kToChildren)) {
      spouses = unite(spouses, graph.spouses(v));
    }
    const NodeSet expected = to_set(below.from(graph, spouses, kToChildren));

    search.reset(graph);
    search.add_sources(source, kBefore);
    search.run(rule);
    EXPECT_EQ(search.reached(kAfter), expected) << graph;

    search.reset(graph);
    search.add_sources(source, kBefore);
    const bool found =
        search.run(rule, [](Node v, State state) { return v == 1 && state == kAfter; });
    ASSERT_EQ(found, contains(expected, 1)) << graph;
    if (!found) continue;
    const Path walk = search.walk();
    EXPECT_EQ(Pair(walk.front().from, walk.back().to), Pair(0, 1));
    EXPECT_EQ(std::ranges::count(walk, kBidirected, &Edge::ends), 1) << graph.describe(walk);
  }
}

}  // namespace sepset
