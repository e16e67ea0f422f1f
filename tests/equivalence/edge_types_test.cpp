#include "sepset/equivalence/edge_types.hpp"

#include <gtest/gtest.h>

#include "sepset/equivalence/members.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

constexpr std::array kClassesWithTypes = {GraphClass::dag, GraphClass::amp, GraphClass::mvr,
                                          GraphClass::mamp, GraphClass::mag};

std::map<Pair, std::vector<Ends>> types_among(const std::vector<Graph>& members,
                                              GraphClass family) {
  std::map<Pair, std::vector<Ends>> types;
  for (const Edge& edge : members[0].edges()) {
    const Pair pair = pair_of(edge.from, edge.to);
    for (const Ends type : edge_types(family)) {
      const auto has_it = [&](const Graph& g) { return g.ends(pair.first, pair.second) == type; };
      if (std::any_of(members.begin(), members.end(), has_it)) types[pair].push_back(type);
    }
  }
  return types;
}

TEST(EdgeTypes, AreThoseOfEveryClassOnFourNodes) {
  for (const GraphClass family : kChainClasses) {
    for (const auto& [key, members] : equivalence_classes(family, 4)) {
      ASSERT_EQ(types_across_class({members.back(), family, {}}, family),
                types_among(members, family))
          << family << ": " << members.back();
    }
  }
}

TEST(EdgeTypes, AreThoseOfTheListedMembersThatObeyTheKnowledge) {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const GraphClass family = kClassesWithTypes[i % 5];
    const Graph graph = random_graph(family, 7, random.uniform(1.5, 3), random);
    const std::vector<std::string>& names = graph.names().all();
    const Knowledge knowledge =
        i % 2 == 0 ? Knowledge()
                   : Knowledge(graph.names(), {.tiers = {{{names[0]}}, {{names[1], names[2]}}},
                                               .forbidden = {{names[3], names[4]}}});
    std::vector<Graph> members;
    for_each_member({graph, family, {}}, {family, graph.has_edge_type(kLine)}, [&](const Graph& g) {
      if (knowledge.is_obeyed_by(g)) members.push_back(g);
      return true;
    });
    if (members.empty() || (family == GraphClass::mag &&
                            members[0].has_edge_type(kLine) != graph.has_edge_type(kLine)))
      continue;
    ASSERT_EQ(types_across_class(members[0], family, knowledge), types_among(members, family))
        << family << ": " << members[0];
  }
}

TEST(EdgeTypes, AreNearlyAllDeterminedInLargeSparseGraphs) {
  Random random(2);
  for (const GraphClass family : kClassesWithTypes) {
    const auto types =
        types_across_class({random_graph(family, 300, 3, random), family, {}}, family);
    const auto open = std::count_if(types.begin(), types.end(),
                                    [](const auto& entry) { return entry.second.empty(); });
    EXPECT_LE(open, 4) << family;
  }
}

TEST(EdgeTypes, AreNotDeterminedInAClassWithoutMembers) {
  const Model model{graph_of("A -> B; B <-> C; D -> C"), GraphClass::mvr, {}};
  EXPECT_TRUE(types_across_class(model, GraphClass::dag).at({1, 2}).empty());
}

}  // namespace
}  // namespace sepset
