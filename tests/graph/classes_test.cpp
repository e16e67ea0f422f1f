#include "sepset/graph/classes.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sepset/graph/inducing_paths.hpp"
#include "support/cases.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

using Census = std::pair<std::size_t, std::size_t>;  // labelled graphs, equivalence classes

Census census(GraphClass family, Node nodes, bool with_lines = true) {
  std::size_t graphs = 0;
  std::set<SeparationKey> keys;
  for_each_graph(family, nodes, [&](const Graph& graph) {
    if (!with_lines && graph.has_edge_type(kLine)) return;
    ++graphs;
    keys.insert(separation_key(graph));
  });
  return {graphs, keys.size()};
}

void expect_census(Node nodes, Census dag, Census amp, Census mamp, Census directed_mag,
                   Census mag) {
  EXPECT_EQ(census(GraphClass::dag, nodes), dag);
  EXPECT_EQ(census(GraphClass::amp, nodes), amp);
  EXPECT_EQ(census(GraphClass::mvr, nodes), amp);
  EXPECT_EQ(census(GraphClass::mamp, nodes), mamp);
  EXPECT_EQ(census(GraphClass::mag, nodes, false), directed_mag);
  EXPECT_EQ(census(GraphClass::mag, nodes), mag);
}

}  // namespace

TEST(Classes, MatchTheCases) {
  for (const Case& known : read_cases("classes")) {
    std::set<GraphClass> expected;
    for (const auto& name : known["classes"].strings()) expected.insert(kGraphClasses.parse(name));
    EXPECT_EQ(classes_of(known["graph"].graph()), std::vector(expected.begin(), expected.end()))
        << known.text;
  }
}

TEST(Classes, ViolationsAreRealCyclesAndPaths) {
  for (const Case& known : read_cases("classes")) {
    const Graph graph = known["graph"].graph();
    for (const GraphClass family : kEveryClass) {
      const auto violation = find_violation(graph, family);
      if (!violation) continue;
      SCOPED_TRACE(violation->reason);
      const Path& path = violation->path;
      ASSERT_TRUE(is_walk(graph, path));
      const auto says = [&](const char* words) {
        return violation->reason.find(words) != std::string::npos;
      };
      const auto count = [&](Ends ends) {
        return std::count_if(path.begin(), path.end(),
                             [&](const Edge& edge) { return edge.ends == ends; });
      };
      const Node first = path.front().from;
      const Node last = path.back().to;
      EXPECT_EQ(first == last,
                says("cycle") || says("of its spouse") || says("one pair") || says("itself"));
      EXPECT_TRUE(!says("(C1)") || (count(kArrow) > 0 && count(kBackArrow) == 0));
      EXPECT_TRUE(!says("(C2)") ||
                  (count(kBidirected) == 1 && count(kLine) + 1 == std::ssize(path)));
      EXPECT_TRUE(!says("(C3)") || (count(kLine) == 2 && graph.ends(first, last) != kLine));
      EXPECT_TRUE(!says("a directed cycle") || count(kArrow) == std::ssize(path));
      EXPECT_TRUE(!says("inducing") || !graph.adjacent(first, last));
    }
  }
}

TEST(Classes, CompletionJoinsTheEndsOfAnInducingPath) {
  const std::string text = "A <-> B; B <-> C; C <-> D; B -> D; C -> A";
  EXPECT_THROW(require_class(graph_of(text), GraphClass::mag), Error);
  EXPECT_EQ(maximal_completion(graph_of(text)), graph_of(text + "; A <-> D"));
}

TEST(Classes, CountsOnThreeNodes) {
  expect_census(3, {25, 11}, {50, 11}, {84, 11}, {56, 11}, {72, 11});
  EXPECT_EQ(census(GraphClass::admg, 3), Census(200, 11));
}

TEST(Classes, CountsOnFourNodes) {
  expect_census(4, {543, 185}, {1688, 224}, {3812, 239}, {2492, 248}, {3045, 251});
  EXPECT_EQ(census(GraphClass::admg, 4), Census(34752, 248));
}

TEST(Classes, DISABLED_CountsOnFiveNodes) {
  expect_census(5, {29281, 8782}, {142624, 14869}, {429077, 17896}, {328924, 24259},
                {379052, 24566});
}

}  // namespace sepset
