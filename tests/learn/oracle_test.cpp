// With an oracle, every search must return the essential graph that enumerating the members gives.
#include <gtest/gtest.h>

#include "sepset/learn/learn.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

void expect_learned(const Graph& truth, GraphClass family, const Graph& essential) {
  const Oracle oracle(truth);
  for (const std::string_view search : kSearchKinds.words) {
    const Learned learned =
        learn(oracle, {.family = family, .search = kSearchKinds.parse(search)}, Context::serial());
    ASSERT_EQ(learned.diagram.graph, essential) << search << ", " << family << ": " << truth;
    ASSERT_TRUE(!learned.illegal && learned.overruled.empty()) << search << ": " << truth;
  }
}

TEST(OracleLearning, FindsEveryClassOnFourNodes) {
  for (const GraphClass family : kChainClasses) {
    for (const auto& [key, members] : equivalence_classes(family, 4)) {
      expect_learned(members[0], family, essential_of_members(members));
    }
  }
}

TEST(OracleLearning, FindsSeparatorsTwoStepsAway) {
  // Only {B, D, E} separates A from C, and E is adjacent to neither.
  const Graph truth = graph_of("A -- B; B -- C; C -- D; D -- A; E -> B");
  expect_learned(truth, GraphClass::amp, enumerated_essential(truth, GraphClass::amp));
}

TEST(OracleLearning, FindsRandomGraphsSlow) {
  Random random(1);
  for (const GraphClass family : kChainClasses) {
    for (int i = 0; i < 1000 && !HasFailure(); ++i) {
      const Node nodes = 5 + random.below(10);
      const Graph truth = random_graph(family, nodes, random.uniform(1.5, 3.5), random);
      expect_learned(truth, family, enumerated_essential(truth, family));
    }
  }
}

}  // namespace
}  // namespace sepset
