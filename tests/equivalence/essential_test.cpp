#include "sepset/equivalence/essential.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/cpdag.hpp"
#include "sepset/equivalence/model.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/cases.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

Graph essential_by_rules(const Graph& graph, GraphClass family) {
  return essential_graph(read_model({graph}), family).graph;
}

void expect_member_if_there_is_one(const Graph& graph, GraphClass family) {
  const std::vector<Graph> members = enumerated_members(graph, family);
  const std::optional<Graph> found = triplex_equivalent(graph, family);
  ASSERT_EQ(found.has_value(), !members.empty()) << family << " for " << graph;
  if (found) {
    EXPECT_EQ(std::count(members.begin(), members.end(), *found), 1) << *found;
  }
}

void expect_every_essential_graph(Node nodes) {
  for (const GraphClass family : kChainClasses) {
    for (const auto& [key, members] : equivalence_classes(family, nodes)) {
      const Graph expected = essential_of_members(members);
      ASSERT_EQ(enumerated_members(members[0], family).size(), members.size()) << expected;
      for (const Graph& member : members) {
        ASSERT_EQ(essential_by_rules(member, family), expected) << family << ": " << member;
      }
    }
  }
}

}  // namespace

TEST(Essential, MatchesTheCases) {
  for (const Case& known : read_cases("essential")) {
    const GraphClass family = kGraphClasses.parse(known["class"].text);
    if (!is_chain_class(family)) continue;
    SCOPED_TRACE(known.text);
    const Graph graph = known["graph"].graph();
    EXPECT_EQ(essential_by_rules(graph, family), known["essential"].graph());
    EXPECT_EQ(enumerated_essential(graph, family), known["essential"].graph());
    EXPECT_EQ(enumerated_members(graph, family).size(), known["members"].number);
  }
}

TEST(Essential, OfEveryGraphOnFourNodes) { expect_every_essential_graph(4); }

TEST(Essential, DISABLED_OfEveryGraphOnFiveNodes) { expect_every_essential_graph(5); }

TEST(Essential, OfRandomGraphsMatchesTheirMembers) {
  Random random(2);
  for (const GraphClass family : kChainClasses) {
    for (int i = 0; i < 100; ++i) {
      const Graph graph = random_graph(family, 6 + i % 7, random.uniform(1.5, 3), random);
      const Diagram essential = essential_graph({graph, family, ""}, family);
      ASSERT_EQ(essential.graph, enumerated_essential(graph, family)) << family << ": " << graph;
      ASSERT_EQ(essential_graph(read_model(essential), family).graph, essential.graph);
    }
  }
}

TEST(Essential, CpdagsAreToldFromAllOtherGraphsOnFourNodes) {
  std::set<std::vector<Edge>> cpdags;
  for (const auto& [key, members] : equivalence_classes(GraphClass::dag, 4))
    cpdags.insert(essential_of_members(members).edges());
  const std::array<std::optional<Ends>, 5> types = {std::nullopt, kArrow, kBackArrow, kLine,
                                                    kBidirected};
  for (std::size_t code = 0; code < 15'625; ++code) {
    Graph graph(Names::numbered(4));
    std::size_t rest = code;
    for (Node a = 0; a < 4; ++a) {
      for (Node b = 0; b < a; ++b, rest /= types.size())
        graph.set(a, b, types[rest % types.size()]);
    }
    ASSERT_EQ(is_cpdag(graph, cardinality_turns(graph)), cpdags.contains(graph.edges())) << graph;
  }
  for (const char* text : {"A -- A", "A -> A", "A -- B; A -> B", "A -> B; B -> A", "A @-@ B"}) {
    const Graph graph = graph_of(text);
    EXPECT_FALSE(is_cpdag(graph, cardinality_turns(graph))) << text;
  }
}

TEST(Essential, LargerCpdagsAreThoseOfTheRules) {
  Random random(4);
  for (int i = 0; i < 300; ++i) {
    const Graph dag = random_graph(GraphClass::dag, 12, random.uniform(1.5, 11), random);
    Graph graph = orient(dag, triplexes_of(dag), GraphClass::dag);
    ASSERT_EQ(cpdag_of(dag), graph) << dag;
    ASSERT_TRUE(is_cpdag(graph, cardinality_turns(graph))) << graph;
    const Edge edge = random.pick(graph.edges());
    graph.set(edge.from, edge.to, edge.ends == kLine ? kArrow : kLine);
    ASSERT_EQ(is_cpdag(graph, cardinality_turns(graph)), !why_not_essential(graph, GraphClass::dag))
        << graph;
  }
}

TEST(Essential, OfGraphsThatNeedEachRule) {
  for (const char* text : {
           "A -> C; A -- D; B -> C; B -- D; D -> C",            // R4
           "A -> B; A -> D; B -- C; B -- D; C <-> E; D <-> E",  // R3 on a long path
           "B -- C; B -- D; C -- E; D -> A; D -- E",            // line 10
           "A -- E; B -> E; C -- D; C -- E; D -- E",            // lines 15-17
       }) {
    const Graph graph = graph_of(text);
    EXPECT_EQ(essential_by_rules(graph, GraphClass::mamp),
              essential_of_members(enumerated_members(graph, GraphClass::mamp)));
  }
}

TEST(Essential, ExampleOneOfThePaperIsNeitherAmpNorMvr) {
  const Graph graph = graph_of("A -> B; B -- C; B -- D; C <-> E; D <-> E");
  EXPECT_EQ(classes_of(graph), std::vector{GraphClass::mamp});
  EXPECT_THROW(essential_by_rules(graph, GraphClass::amp), Error);
  EXPECT_THROW(essential_by_rules(graph, GraphClass::mvr), Error);
}

TEST(Essential, ExampleTwoOfThePaperHasItsTwoClasses) {
  const Graph f = graph_of("A -> D; B -> E; C -- D; D -- E");
  const Graph h = graph_of("A -> D; B -- D; B -- E; C -- D; D -- E");
  EXPECT_EQ(enumerated_members(f, GraphClass::mamp),
            std::vector({f, graph_of("A -> D; B <-> E; C -- D; D -- E")}));
  EXPECT_EQ(enumerated_members(h, GraphClass::mamp), std::vector{h});
  for (const Statement& statement : every_statement(5)) {
    EXPECT_TRUE(!holds(h, statement) || holds(f, statement));
  }
}

TEST(Essential, TriplexEquivalentFindsAMemberIfThereIsOne) {
  Random random(3);
  for (const GraphClass family : kChainClasses) {
    for (const auto& [key, members] : equivalence_classes(GraphClass::mamp, 4)) {
      expect_member_if_there_is_one(members[0], family);
    }
    for (int i = 0; i < 200; ++i) {
      expect_member_if_there_is_one(
          random_graph(GraphClass::mamp, 6, random.uniform(1.5, 3), random), family);
    }
  }
}

TEST(Essential, DISABLED_ClassesOnFiveNodesWithoutAmpOrMvrMember) {
  int count = 0;
  for (const auto& [key, members] : equivalence_classes(GraphClass::mamp, 5)) {
    for (const GraphClass family : kChainClasses) expect_member_if_there_is_one(members[0], family);
    if (triplex_equivalent(members[0], GraphClass::amp)) continue;
    if (!triplex_equivalent(members[0], GraphClass::mvr)) ++count;
  }
  EXPECT_EQ(count, 480);
}

}  // namespace sepset
