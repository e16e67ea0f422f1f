#include "sepset/imsets/heads.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sepset/equivalence/reduced_sets.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/imsets/imset.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/cases.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

using HeadList = std::multiset<std::pair<NodeSet, NodeSet>>;
using SetList = std::multiset<NodeSet>;

HeadList listed_heads(const Graph& graph, std::size_t max_size = kAnySize) {
  HeadList heads;
  for_each_head(graph, max_size,
                [&](const NodeSet& head, const NodeSet& tail) { heads.emplace(head, tail); });
  return heads;
}

SetList listed_sets(const Graph& graph, std::size_t max_size = kAnySize) {
  SetList sets;
  for_each_parametrizing_set(graph, max_size, [&](const NodeSet& set) { sets.insert(set); });
  return sets;
}

HeadList heads_by_definition(const Graph& graph, std::size_t max_size) {
  HeadList heads;
  for (NodeBits bits = 1; bits < 1U << graph.size(); ++bits) {
    const NodeSet head = from_bits(bits);
    const auto is_ancestor = [&](Node v) {
      return contains(ancestors(graph, without(head, v)), v);
    };
    if (head.size() > max_size || std::ranges::any_of(head, is_ancestor)) continue;
    const NodeSet above = ancestors(graph, head);
    const NodeSet district = to_set(Reach(graph.size()).from(graph, head[0], [&](const Link& link) {
      return kToSpouses(link) && contains(above, link.node);
    }));
    if (!std::ranges::includes(district, head)) continue;
    NodeSet tail = district;
    for (const Node v : district) tail = unite(tail, graph.parents(v));
    heads.emplace(head, subtract(tail, head));
  }
  return heads;
}

/// The sets of which no two nodes are separated by a set that holds the rest.
SetList sets_by_separation(const Graph& graph, std::size_t max_size = kAnySize) {
  std::vector<Statement> separations = every_statement(graph.size());
  std::erase_if(separations, [&](const Statement& s) { return !holds(graph, s); });
  SetList sets;
  for (NodeBits bits = 1; bits < 1U << graph.size(); ++bits) {
    const auto splits = [&](const Statement& s) {
      return (bits & ~to_bits(s.given)) == (1U << s.x | 1U << s.y);
    };
    const NodeSet set = from_bits(bits);
    if (set.size() <= max_size && std::ranges::none_of(separations, splits)) sets.insert(set);
  }
  return sets;
}

std::vector<Graph> graphs_with_heads(GraphClass family, Node nodes, int count) {
  Random random(7);
  std::vector<Graph> graphs;
  graphs.reserve(count);
  for (int i = 0; i < count; ++i) {
    graphs.push_back(random_graph(family, nodes, random.uniform(0.5, 4), random));
  }
  return graphs;
}

Graph bidirected_cycle(Node nodes) {
  Graph graph(Names::numbered(nodes));
  for (Node v = 0; v < nodes; ++v) graph.set(v, (v + 1) % nodes, kBidirected);
  return graph;
}

TEST(Heads, MatchTheStoredCases) {
  for (const Case& known : read_cases("heads")) {
    const Graph graph = known["graph"].graph();
    const Names& names = graph.names();
    HeadList heads;
    for (const Case& pair : known["heads"].items) {
      heads.emplace(pair.items[0].nodes(names), pair.items[1].nodes(names));
    }
    std::vector<NodeSet> reduced;
    for (const Case& set : known["reduced"].items) reduced.push_back(set.nodes(names));
    EXPECT_EQ(listed_heads(graph), heads) << graph;
    EXPECT_EQ(listed_sets(graph).size(), known["sets"].number) << graph;
    EXPECT_EQ(reduced_sets(graph), reduced) << graph;
  }
}

TEST(Heads, MatchTheDefinitionAtEverySize) {
  for (const GraphClass family : {GraphClass::admg, GraphClass::ancestral}) {
    for (const Graph& graph : graphs_with_heads(family, 8, 100)) {
      for (const std::size_t size : {std::size_t{2}, std::size_t{3}, kAnySize}) {
        ASSERT_EQ(listed_heads(graph, size), heads_by_definition(graph, size)) << graph;
      }
    }
  }
}

TEST(ParametrizingSets, AreThoseThatNoSeparationSplits) {
  for (const GraphClass family : {GraphClass::admg, GraphClass::ancestral, GraphClass::mag}) {
    for (const Graph& graph : graphs_with_heads(family, 6, 100)) {
      ASSERT_EQ(listed_sets(graph), sets_by_separation(graph)) << graph;
      ASSERT_EQ(listed_sets(graph, 3), sets_by_separation(graph, 3)) << graph;
    }
  }
}

TEST(ParametrizingSets, OfBoundedSizeAreFoundInALargeDistrict) {
  EXPECT_EQ(listed_sets(bidirected_cycle(5000), 3).size(), 15000U);
}

TEST(ReducedSets, AreTheSmallSetsWithOneOrTwoEdges) {
  for (const Graph& mag : graphs_with_heads(GraphClass::mag, 12, 500)) {
    std::vector<NodeSet> expected;
    for (const NodeSet& set : listed_sets(mag, 3)) {
      const std::size_t edges = mag.induced(set).edge_count();
      if (edges == 1 || edges == 2) expected.push_back(set);
    }
    ASSERT_EQ(reduced_sets(mag), expected) << mag;
  }
}

TEST(ReducedSets, AgreeExactlyForEquivalentMags) {
  std::vector<Graph> earlier;
  for (const auto& [key, members] : equivalence_classes(GraphClass::mag, 4)) {
    for (const Graph& member : members) ASSERT_FALSE(differing_reduced_set(member, members[0]));
    const auto sets = reduced_sets(members[0]);
    for (const Graph& other : earlier) {
      const NodeSet set = differing_reduced_set(other, members[0]).value_or(NodeSet{});
      ASSERT_EQ(std::ranges::count(sets, set) + std::ranges::count(reduced_sets(other), set), 1);
    }
    earlier.push_back(members[0]);
  }
}

TEST(MissingSets, GiveIndependencesThatHold) {
  std::size_t found = 0;
  for (const Graph& mag : graphs_with_heads(GraphClass::mag, 7, 300)) {
    for (const Statement& statement : independences_from_sets(mag)) {
      ASSERT_TRUE(holds(mag, statement)) << mag;
      ++found;
    }
  }
  EXPECT_GT(found, 300U);
  EXPECT_EQ(independences_from_sets(graph_of("A -> B; A -> C; B -> C; B -> D; C -> D")),
            (std::vector<Statement>{{0, 3, {1, 2}}}));
}

// Skipped in a build without Cbc, which is optional.
class Imset : public testing::Test {
  void SetUp() override {
    try {
      analyse_imset(graph_of("A; B"));
    } catch (const Error& error) {
      if (std::string_view(error.what()).find("built without it") == std::string_view::npos) throw;
      GTEST_SKIP() << error.what();
    }
  }
};

TEST_F(Imset, OfBidirectedCycles) {
  const ImsetAnalysis four = analyse_imset(bidirected_cycle(4));
  EXPECT_TRUE(four.combinatorial() && four.defines_model());

  const ImsetAnalysis five = analyse_imset(bidirected_cycle(5));
  EXPECT_TRUE(five.combinatorial());
  EXPECT_EQ(five.separations.size(), 15U);
  std::vector<Statement> conditional = five.separations;
  EXPECT_EQ(std::erase_if(conditional, [](const Statement& s) { return s.given.empty(); }), 5U);
  EXPECT_EQ(five.represented, conditional);

  const ImsetAnalysis six = analyse_imset(bidirected_cycle(6));
  EXPECT_FALSE(six.structural() || six.combinatorial() || six.defines_model());
}

TEST_F(Imset, OfADagIsItsSumOverFamiliesAndDefinesItsModel) {
  for (const Graph& dag : graphs_with_heads(GraphClass::dag, 6, 20)) {
    std::vector<int> expected(64);
    ++expected.back();
    --expected.front();
    for (Node v = 0; v < 6; ++v) {
      ++expected[to_bits(dag.parents(v))];
      --expected[to_bits(with(dag.parents(v), v))];
    }
    const ImsetAnalysis imset = analyse_imset(dag);
    EXPECT_EQ(imset.standard, expected) << dag;
    EXPECT_TRUE(imset.combinatorial() && imset.defines_model()) << dag;
  }
}

TEST_F(Imset, RepresentsOnlySeparationsUpToTheLimit) {
  for (const Graph& mag : graphs_with_heads(GraphClass::mag, kMostImsetNodes, 10)) {
    const ImsetAnalysis imset = analyse_imset(mag);
    EXPECT_TRUE(std::ranges::includes(imset.separations, imset.represented)) << mag;
  }
  EXPECT_THROW(analyse_imset(bidirected_cycle(kMostImsetNodes + 1)), Error);
}

}  // namespace
}  // namespace sepset
