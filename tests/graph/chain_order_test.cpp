#include "sepset/graph/chain_order.hpp"

#include <gtest/gtest.h>

#include "sepset/simulate/random_graph.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// Edits come in runs, of which those with a cycle are undone, and some others too.
TEST(ChainOrder, FindsTheCyclesThatTheCheckOfTheClassFinds) {
  Random random(1);
  const std::vector<std::optional<Ends>> types{kArrow, kBackArrow, kArrow, kBackArrow, kBidirected};
  std::size_t cycles = 0;
  constexpr std::size_t kRuns = 24'000;
  for (const Node nodes : {5, 12, 30}) {
    Graph graph = random_graph(GraphClass::mvr, nodes, 3, random);
    const std::vector<Edge> pairs = graph.edges();
    ChainOrder order(graph);
    const auto set = [&](Node a, Node b, std::optional<Ends> ends) {
      graph.set(a, b, ends);
      if (ends) order.note(a, b, *ends);
    };
    for (std::size_t run = 0; run < kRuns / 3; ++run) {
      const Graph before(graph.names(), graph.edges());
      std::vector<Edge> edited(1 + random.below(3));
      for (Edge& edge : edited) {
        edge = random.pick(pairs);
        set(edge.from, edge.to, random.chance(0.1) ? std::nullopt : random.pick(types));
      }
      const bool has_cycle = order.has_cycle(graph);
      ASSERT_EQ(has_cycle, !belongs_to(graph, GraphClass::mvr)) << graph;
      cycles += has_cycle ? 1 : 0;
      if (!has_cycle && random.chance(0.7)) continue;
      for (const auto& [a, b, ends] : edited) set(a, b, before.ends(a, b));
    }
  }
  EXPECT_GT(cycles, kRuns / 10);
  EXPECT_LT(cycles, kRuns * 9 / 10);
}

// Each new node goes between the last one and the same child, until no level is left between them.
TEST(ChainOrder, OutlastsTheRoomBetweenTwoLevels) {
  constexpr Node kNodes = 200;
  Graph graph(Names::numbered(kNodes));
  ChainOrder order(graph);
  const auto has_cycle_with = [&](Node a, Node b) {
    graph.set(a, b, kArrow);
    order.note(a, b, kArrow);
    return order.has_cycle(graph);
  };
  for (Node v = 1; v < kNodes; ++v) {
    ASSERT_FALSE(has_cycle_with(v, 0));
    ASSERT_FALSE(v > 1 && has_cycle_with(v - 1, v));
  }
  EXPECT_TRUE(has_cycle_with(kNodes - 1, 1));
}

}  // namespace
}  // namespace sepset
