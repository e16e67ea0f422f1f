#include "sepset/equivalence/equivalence.hpp"

#include <gtest/gtest.h>

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/equivalence/separator.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/cases.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

void expect_answer(const Comparison& result, bool yes, const Graph& g, const Graph& h) {
  ASSERT_EQ(!result.witness, yes) << g << " and " << h;
  if (yes) return;
  EXPECT_EQ(holds(g, *result.witness), result.holds_in_first) << g << " and " << h;
  EXPECT_EQ(holds(h, *result.witness), !result.holds_in_first) << g << " and " << h;
}

TEST(Equivalence, AnswersTheCases) {
  for (const Case& item : read_cases("equivalence")) {
    const Model g = read_model({item["g"].graph()});
    const Model h = read_model({item["h"].graph()});
    const bool forwards = item["g_implies_h"].is_true();
    const bool backwards = item["h_implies_g"].is_true();
    expect_answer(implies(g, h), forwards, g.graph, h.graph);
    EXPECT_FALSE(!forwards && implies(g, h).holds_in_first);
    expect_answer(implies(h, g), backwards, h.graph, g.graph);
    expect_answer(equivalent(g, h), forwards && backwards, g.graph, h.graph);
    expect_answer(equivalent(g, h, EquivalenceMethod::pairwise), forwards && backwards, g.graph,
                  h.graph);
  }
}

TEST(Equivalence, MagMethodsAgreeWithBruteForceOnDiscriminatingPaths) {
  Random random(1);
  int discriminating = 0;
  for (int i = 0; i < 3000 && discriminating < 40; ++i) {
    const Graph g = random_graph(GraphClass::mag, 5 + i % 2, 2.8, random);
    // These share the adjacencies and unshielded colliders.
    const std::vector<Graph> similar = enumerated_members(g, GraphClass::mag);
    const Graph h = random.pick(similar);
    const bool same = separation_key(g) == separation_key(h);
    discriminating += same ? 0 : 1;
    for (const auto method : {EquivalenceMethod::paths, EquivalenceMethod::sets}) {
      expect_answer(equivalent({g, GraphClass::mag, {}}, {h, GraphClass::mag, {}}, method), same, g,
                    h);
    }
  }
  EXPECT_EQ(discriminating, 40);
}

TEST(Equivalence, ListsTheNodesThatDiffer) {
  try {
    equivalent(read_model({graph_of("A -> B")}), read_model({graph_of("A -> C")}));
    FAIL();
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("first: B; only in the second: C"), std::string::npos);
  }
}

TEST(Projection, AnswersTheCases) {
  for (const Case& item : read_cases("projection")) {
    const Graph graph = item["graph"].graph();
    const NodeSet hidden = item["hide"].nodes(graph.names());
    EXPECT_EQ(latent_projection(graph, hidden), item["admg"].graph()) << item.text;
    EXPECT_EQ(to_mag(graph, hidden, item["select"].nodes(graph.names())), item["mag"].graph())
        << item.text;
  }
}

TEST(Projection, KeepsTheSeparationsGivenTheSelectedNodes) {
  Random random(2);
  for (int i = 0; i < 300; ++i) {
    const Graph graph =
        random_graph(i % 2 == 0 ? GraphClass::admg : GraphClass::ancestral, 8, 2.5, random);
    const NodeSet hidden = all_nodes(i % 3);
    const NodeSet selected = i % 5 < 2 ? NodeSet{7} : NodeSet{};
    const Graph mag = to_mag(graph, hidden, selected);
    ASSERT_TRUE(belongs_to(mag, GraphClass::mag)) << graph;
    for (const Statement& statement : every_statement(mag.size())) {
      const Node shift = i % 3;
      NodeSet given = selected;
      for (const Node v : statement.given) given.push_back(v + shift);
      ASSERT_EQ(holds(mag, statement),
                separated(graph, statement.x + shift, statement.y + shift, given))
          << graph;
    }
  }
}

TEST(Independences, AreThoseOfTheCases) {
  for (const Case& item : read_cases("separation")) {
    const Model model = maximal(read_model({item["graph"].graph()}));
    std::vector<Statement> expected;
    for (const Case& entry : item["separations"].items) {
      const Names& names = model.graph.names();
      expected.push_back({names.at(entry.items[0].text), names.at(entry.items[1].text),
                          entry.items[2].nodes(names)});
    }
    std::vector<Statement> found;
    for_each_elementary(model.graph,
                        [&](const Statement& statement) { found.push_back(statement); });
    std::sort(expected.begin(), expected.end());
    std::sort(found.begin(), found.end());
    EXPECT_EQ(found, expected) << model.graph;
    std::size_t pairs = model.graph.edge_count();
    EXPECT_FALSE(PairwiseStatements(model.graph, model.family).any([&](const Statement& statement) {
      ++pairs;
      return !holds(model.graph, statement);
    }));
    EXPECT_EQ(2 * pairs, model.graph.size() * (model.graph.size() - 1));
  }
}

TEST(Separator, IsMinimalAndFoundWheneverBruteForceFindsOne) {
  Random random(3);
  for (int i = 0; i < 4000; ++i) {
    const GraphClass family = i % 2 == 0 ? GraphClass::amp : kEveryClass[i % 7];
    const Model model{random_graph(family, 8, random.uniform(1.5, 3), random), family, {}};
    NodeSet include;
    NodeSet exclude;
    NodeSet open;
    for (Node v = 2; v < 8; ++v)
      (random.chance(0.12) ? include : (random.chance(0.15) ? exclude : open)).push_back(v);
    const auto any_separates = [&](const NodeSet& nodes, std::size_t below) {
      for (std::size_t size = 0; size < below; ++size) {
        if (any_subset(nodes, size,
                       [&](Nodes s) { return separated(model.graph, 0, 1, unite(s, include)); })) {
          return true;
        }
      }
      return false;
    };
    const std::optional<NodeSet> found = minimal_separator(model, 0, 1, include, exclude);
    ASSERT_EQ(found.has_value(), any_separates(open, 7)) << model.graph;
    if (!found) continue;
    const NodeSet chosen = intersect(*found, open);
    EXPECT_EQ(*found, unite(chosen, include));
    EXPECT_TRUE(separated(model.graph, 0, 1, *found)) << model.graph;
    EXPECT_FALSE(any_separates(chosen, chosen.size())) << model.graph;
  }
}

}  // namespace
}  // namespace sepset
