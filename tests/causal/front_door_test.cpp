#include "sepset/causal/front_door.hpp"

#include <gtest/gtest.h>

#include "sepset/causal/surgery.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"
#include "support/exact_models.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

bool is_front_door(const Graph& graph, Nodes x, Nodes y, Nodes mediators, Nodes covariates) {
  const Graph cut = without_arrows_from(graph, mediators);
  return intersect(ancestors(graph, covariates), x).empty() &&
         intersect(ancestors(cut, y), x).empty() &&
         separated(without_arrows_from(graph, x), x, mediators, covariates) &&
         separated(cut, mediators, y, unite(x, covariates));
}

TEST(FrontDoor, FindsPearlsExampleAndItsCovariates) {
  const Graph graph = graph_of("X -> M -> Y; X <-> Y; W -> M; W -> Y; V -> Y");
  const Names& names = graph.names();
  const NodeSet x{names.at("X")}, y{names.at("Y")}, all = all_nodes(graph.size());
  const FrontDoor door = find_front_door(graph, all, x, y).value_or(FrontDoor{});
  EXPECT_EQ(names.braced(door.mediators), "{M}");
  EXPECT_EQ(names.braced(door.covariates), "{W}");
  EXPECT_FALSE(find_front_door(graph, without(all, names.at("W")), x, y));
  EXPECT_FALSE(find_front_door(graph, all, y, x));
}

TEST(FrontDoor, IsFoundWheneverSomeSetsMeetTheCriterion) {
  Random random(1);
  int found = 0, with_covariates = 0;
  for (int round = 0; round < 4000; ++round) {
    const Graph graph = random_test_admg(7, 0.35, 0.08, random);
    const NodeSet x = round % 4 == 0 ? NodeSet{0, 2} : NodeSet{0};
    const NodeSet y = round % 5 == 0 ? NodeSet{1, 3} : NodeSet{1};
    if (intersect(ancestors(graph, y), x).empty()) continue;
    const NodeSet usable = subtract(all_nodes(round % 3 == 0 ? 6 : 7), unite(x, y));
    bool exists = false;
    for (const NodeSet& mediators : every_subset(usable)) {
      if (!intersect(ancestors(without_arrows_from(graph, mediators), y), x).empty()) continue;
      for (const NodeSet& covariates : every_subset(subtract(usable, mediators))) {
        exists = exists || is_front_door(graph, x, y, mediators, covariates);
      }
    }
    const std::optional<FrontDoor> door = find_front_door(graph, usable, x, y);
    ASSERT_EQ(door.has_value(), exists) << graph << " in round " << round;
    if (!door) continue;
    ++found;
    with_covariates += door->covariates.empty() ? 0 : 1;
    ASSERT_TRUE(is_front_door(graph, x, y, door->mediators, door->covariates)) << graph;
    ASSERT_TRUE(subtract(unite(door->mediators, door->covariates), usable).empty());
    for (const Node v : door->covariates) {
      ASSERT_FALSE(is_front_door(graph, x, y, door->mediators, without(door->covariates, v)));
    }
  }
  EXPECT_GT(found, 80);
  EXPECT_GT(with_covariates, 20);
}

}  // namespace
}  // namespace sepset
