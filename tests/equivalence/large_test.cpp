// Graphs on which recursion would overflow the stack, or a quadratic step would never end.
#include <gtest/gtest.h>

#include "sepset/equivalence/equivalence.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/members.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/equivalence/separator.hpp"
#include "sepset/imsets/heads.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

constexpr Node kManyNodes = 100'000;

// Both repeat the types along their edges. The hub is node 0.
Graph long_chain(Node nodes, const std::vector<Ends>& types) {
  std::vector<Edge> edges;
  for (Node v = 1; v < nodes; ++v) edges.push_back({v - 1, v, types[v % types.size()]});
  return Graph(Names::numbered(nodes), edges);
}

Graph wide_star(Node nodes, const std::vector<Ends>& types) {
  std::vector<Edge> edges;
  for (Node v = 1; v < nodes; ++v) edges.push_back({0, v, types[v % types.size()]});
  return Graph(Names::numbered(nodes), edges);
}

void expect_past_limit(const std::function<void()>& work) {
  try {
    work();
    ADD_FAILURE() << "not refused";
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("limit"), std::string::npos) << error.what();
  }
}

TEST(Large, ChainOfAMillionNodes) {
  constexpr Node kNodes = 1'000'000;
  const Graph chain = long_chain(kNodes, {kArrow});
  EXPECT_TRUE(belongs_to(chain, GraphClass::mag));
  EXPECT_EQ(open_path(chain, NodeSet{0}, NodeSet{kNodes - 1}, {}).size(), kNodes - 1);
  EXPECT_TRUE(separated(chain, 0, kNodes - 1, NodeSet{kNodes / 2}));
  EXPECT_TRUE(essential_of(chain, GraphClass::mamp) == chain.skeleton());
  Graph cycle = chain;
  cycle.set(kNodes - 1, 0, kLine);
  EXPECT_EQ(find_violation(cycle, GraphClass::mamp).value_or(Violation{}).path.size(), kNodes);
}

// Arrows lead outwards from one node, one `<->` edge or one stretch of lines.
TEST(Large, ChainHasItsMembersCounted) {
  const Model chain = read_model({long_chain(kManyNodes, {kLine})});
  const std::int64_t n = kManyNodes;
  EXPECT_EQ(count_members(chain, {GraphClass::dag}), std::to_string(n));
  EXPECT_EQ(count_members(chain, {GraphClass::mag}), std::to_string(2 * n - 1));
  EXPECT_EQ(count_members(chain, {GraphClass::mamp}), std::to_string(2 * n - 1 + n * (n - 1) / 2));
  int listed = 0;
  for_each_member(chain, {GraphClass::mamp}, [&](const Graph&) { return ++listed < 3; });
  EXPECT_EQ(listed, 3);
}

TEST(Large, ChainsThatDifferAtTheEndHaveAWitness) {
  const Model chain = read_model({long_chain(kManyNodes, {kArrow})});
  Model other = chain;
  other.graph.set(kManyNodes - 2, kManyNodes - 1, kBackArrow);
  const std::optional<Statement> witness = implies(chain, other).witness;
  EXPECT_TRUE(witness && holds(other.graph, *witness) && !holds(chain.graph, *witness));
}

TEST(Large, SeparatorMayHaveMostNodes) {
  std::vector<Edge> edges;
  for (Node v = 2; v < kManyNodes; ++v) edges.insert(edges.end(), {{0, v, kArrow}, {v, 1, kArrow}});
  const Model model = read_model({Graph(Names::numbered(kManyNodes), edges)});
  EXPECT_EQ(minimal_separator(model, 0, 1).value_or(NodeSet{}).size(), kManyNodes - 2);
}

TEST(Large, MagPastTheLimitOnEdgesIsRefused) {
  std::vector<Edge> edges = long_chain(kManyNodes, {kArrow}).edges();
  for (Node v = 1; v < kManyNodes; ++v) edges.push_back({v - 1, v, kBidirected});
  expect_past_limit([&] { to_mag(Graph(Names::numbered(kManyNodes), edges)); });
}

TEST(Large, Stars) {
  EXPECT_FALSE(
      one_member(read_model({wide_star(kManyNodes, {kLine, kBackArrow})}), GraphClass::mag));
  const Graph spouses = wide_star(kManyNodes, {kBidirected});
  EXPECT_EQ(to_mag(spouses, {}, NodeSet{1}).edge_count(), kManyNodes - 2);
  const Model lines = read_model({wide_star(kManyNodes, {kLine})});
  expect_past_limit([&] { equivalent(lines, lines, EquivalenceMethod::pairwise); });
  expect_past_limit([&] { count_members(read_model({spouses}), {GraphClass::mamp}); });
}

// More nodes can join the hub than the search holds at a time.
TEST(Large, HubHasEachOfItsSetsOnce) {
  constexpr Node kLeaves = 100;
  for (const Ends type : {kLine, kBidirected}) {
    std::vector<NodeSet> sets;
    for_each_parametrizing_set(wide_star(kLeaves + 1, {type}), 3,
                               [&](const NodeSet& set) { sets.push_back(set); });
    EXPECT_EQ(sets.size(), 2 * kLeaves + 1 + (type == kLine ? 0 : kLeaves * (kLeaves - 1) / 2));
    std::ranges::sort(sets);
    EXPECT_EQ(std::ranges::adjacent_find(sets), sets.end());
  }
}

}  // namespace
}  // namespace sepset
