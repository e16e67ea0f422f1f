#include "sepset/causal/instruments.hpp"

#include <gtest/gtest.h>

#include "sepset/graph/traversal.hpp"
#include "support/exact_models.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

TEST(Instruments, ComeWithTheSetsThatTheyNeed) {
  const Graph graph = graph_of("A -> X -> Y; X <-> Y; W -> A; W -> Y; Z -> X");
  const Names& names = graph.names();
  const Node a = names.at("A"), w = names.at("W"), z = names.at("Z");
  const NodeSet all = all_nodes(graph.size());
  EXPECT_EQ(find_instruments(graph, all, names.at("X"), names.at("Y")),
            (std::vector<Instrument>{{z, {}}, {a, {w}}}));
  EXPECT_EQ(find_instruments(graph, without(all, w), names.at("X"), names.at("Y")),
            (std::vector<Instrument>{{z, {}}}));
}

// Each one found gives the true effect, and none is missed that does so given ancestors.
TEST(Instruments, AreThoseThatGiveTheEffectInLinearModels) {
  Random random(2);
  int conditional = 0;
  for (int round = 0; round < 1500; ++round) {
    const Graph graph = random_test_admg(6, 0.35, 0.15, random);
    const Node x = 0, y = 1;
    if (!contains(ancestors(graph, std::array{y}), x)) continue;
    const ExactLinearModel model(graph, random);
    const auto works = [&](Node z, Nodes given) {
      const double strength = model.covariance(z, x, given);
      return std::abs(strength) > 1e-9 &&
             std::abs(model.covariance(z, y, given) / strength - model.effect(x, y)) < 1e-8;
    };
    NodeSet usable = subtract(all_nodes(round % 3 == 0 ? 5 : 6), std::array{x, y});
    NodeSet found;
    for (const auto& [z, given] : find_instruments(graph, usable, x, y)) {
      ASSERT_TRUE(works(z, given)) << graph;
      ASSERT_TRUE(subtract(with(given, z), usable).empty());
      found = with(found, z);
      conditional += given.empty() ? 0 : 1;
    }
    std::erase_if(usable, [&](Node v) { return model.effect(x, v) != 0; });
    for (const Node z : subtract(usable, found)) {
      const NodeSet above = intersect(ancestors(graph, to_set({y, z})), without(usable, z));
      for (const NodeSet& given : every_subset(above)) {
        // An ancestor only by way of x may open a collider, which makes the search NP-hard.
        const bool only_through_x = std::ranges::any_of(given, [&](Node w) {
          return model.effect(w, z) == 0 &&
                 std::abs(model.effect(w, y) - model.effect(w, x) * model.effect(x, y)) < 1e-9;
        });
        ASSERT_TRUE(only_through_x || !works(z, given)) << graph << " misses " << z;
      }
    }
  }
  EXPECT_GT(conditional, 30);
}

}  // namespace
}  // namespace sepset
