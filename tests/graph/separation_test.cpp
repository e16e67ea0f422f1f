#include "sepset/graph/separation.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sepset/simulate/random_graph.hpp"
#include "support/cases.hpp"
#include "support/graphs.hpp"
#include "support/paths.hpp"

namespace sepset {
namespace {

void expect_separations(const Graph& graph, const SeparationKey& key) {
  const std::vector<Statement> statements = every_statement(graph.size());
  for (std::size_t i = 0; i < key.size(); ++i) {
    const auto& [x, y, given] = statements[i];
    ASSERT_EQ(separated(graph, y, x, given), key[i]) << graph;
    ASSERT_NE(connected_to(graph, x, given)[y], key[i]) << graph;
    const Path path = open_path(graph, Nodes(&x, 1), Nodes(&y, 1), given);
    ASSERT_EQ(path.empty(), key[i]) << graph;
    if (path.empty()) continue;
    ASSERT_EQ(Pair(path.front().from, path.back().to), Pair(x, y));
    ASSERT_TRUE(is_open_path(graph, path, given))
        << graph.describe(path) << " given " << graph.names().braced(given) << " in " << graph;
  }
}

}  // namespace

TEST(Separation, MatchesTheCases) {
  for (const Case& known : read_cases("separation")) {
    const Graph graph = known["graph"].graph();
    const Names& names = graph.names();
    std::set<Statement> listed;
    for (const Case& item : known["separations"].items) {
      listed.insert(
          {names.at(item.items[0].text), names.at(item.items[1].text), item.items[2].nodes(names)});
    }
    SeparationKey key;
    for (const Statement& statement : every_statement(graph.size()))
      key.push_back(listed.contains(statement));
    EXPECT_EQ(separation_key(graph), key) << graph;
    expect_separations(graph, key);
  }
}

TEST(Separation, MatchesTheDefinitionOnRandomGraphs) {
  Random random(1);
  for (const GraphClass family : kEveryClass) {
    for (int i = 0; i < 30; ++i) {
      const Graph graph = random_graph(family, 7, random.uniform(1.5, 3.5), random);
      expect_separations(graph, separation_key(graph));
    }
  }
}

TEST(Separation, OfSetsNeedsEveryPair) {
  const Graph graph = graph_of("A -> B; B -- C; D");
  EXPECT_TRUE(separated(graph, NodeSet{0, 3}, NodeSet{2}, {}));
  EXPECT_FALSE(separated(graph, NodeSet{0, 3}, NodeSet{2}, NodeSet{1}));
  EXPECT_THROW(require_disjoint(graph.names(), NodeSet{0}, NodeSet{1}, NodeSet{1}), Error);
}

}  // namespace sepset
