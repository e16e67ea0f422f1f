// With an oracle, every search must return the PAG of the true MAG over the observed nodes.
#include <gtest/gtest.h>

#include "sepset/equivalence/pag.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/learn/constraint/stable_adjacencies.hpp"
#include "sepset/learn/learn.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// Returns whether PC's search alone leaves an edge too many.
bool expect_pag(const Graph& truth, const NodeSet& hidden = {}, const NodeSet& selected = {}) {
  const Oracle oracle(truth, hidden, selected);
  const Graph pag = pag_of(to_mag(truth, hidden, selected));
  const Context context = Context::serial();
  for (const std::string_view search : kSearchKinds.words) {
    EXPECT_EQ(
        learn(oracle, {.family = GraphClass::mag, .search = kSearchKinds.parse(search)}, context)
            .diagram.graph,
        pag)
        << search << ": " << truth << hidden.size() << " hidden, " << selected.size()
        << " selected";
  }
  const Knowledge none;
  const Problem problem{pag.names(), all_nodes(pag.size()), GraphClass::mag, none, oracle, -1, 99,
                        context};
  StableAdjacencies pc(problem);
  pc.run();
  return std::move(pc).result().skeleton != pag.skeleton();
}

// Only a set with Z separates X from Y, and Z is adjacent to neither.
constexpr std::string_view kDistant = "X <-> U; Y <-> V; U -> Y; V -> X; Z -> U; Z -> V";

TEST(HiddenLearning, FindsADistantSeparatorAndEachKindOfMark) {
  EXPECT_TRUE(expect_pag(graph_of(kDistant)));
  expect_pag(graph_of("A -> B; B -> D; B <-> C; C <-> D"));                // R4, a collider
  expect_pag(graph_of("A -> B; B -> D; B <-> C; C -> D"));                 // R4, none
  expect_pag(graph_of("A -- B; B -- C; C -- D; D -- A; A -> E; E -> F"));  // R5 to R7
  expect_pag(graph_of("A -> B; E -> B; B -> C; A -> C"));                  // a tail by R4 or R8
  expect_pag(graph_of("A -> B; A -> C; B -> D; C -> D"));                  // R9
  expect_pag(graph_of("A -> B; A -> C; B -> D; C -> D; A -> D"));          // R10
}

TEST(HiddenLearning, FindsRandomGraphsSlow) {
  Random random(1);
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    const Node nodes = 7 + random.below(4);
    const Graph truth = random_graph(i % 2 == 0 ? GraphClass::dag : GraphClass::ancestral, nodes,
                                     random.uniform(2, 3), random);
    expect_pag(truth, all_nodes(random.below(3)), i % 3 == 0 ? NodeSet{nodes - 1} : NodeSet{});
  }
}

TEST(HiddenLearning, FindsDistantSeparatorsAmongRandomEdgesSlow) {
  Random random(2);
  int distant = 0;
  for (int i = 0; i < 800 && !HasFailure(); ++i) {
    Graph truth = graph_of(std::string(kDistant) + "; A; B; C; D");
    for (int tries = 0; tries < 9; ++tries) {
      const Node a = random.below(4);
      const Node b = a + 1 + random.below(8 - a);
      Graph larger = truth;
      larger.set(a, b, random.pick(edge_types(GraphClass::admg)));
      if (belongs_to(larger, GraphClass::admg)) truth = larger;
    }
    distant += expect_pag(truth, all_nodes(i % 2), i % 5 == 0 ? NodeSet{3} : NodeSet{}) ? 1 : 0;
  }
  EXPECT_GT(distant, 100);
}

}  // namespace
}  // namespace sepset
