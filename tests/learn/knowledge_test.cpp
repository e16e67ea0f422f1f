#include <gtest/gtest.h>

#include "sepset/equivalence/members.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/learn/learn.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

KnowledgeSpec random_knowledge(const Names& names, Random& random) {
  KnowledgeSpec spec;
  spec.tiers.resize(random.below(4));
  for (Node v = 0; v < names.size() && !spec.tiers.empty(); ++v) {
    if (random.chance(0.6)) spec.tiers[random.below(spec.tiers.size())].names.push_back(names[v]);
  }
  for (auto& tier : spec.tiers) tier.no_edges_within = random.chance(0.1);
  for (auto* pairs :
       {&spec.forbidden, &spec.forbidden, &spec.required, &spec.adjacent, &spec.apart}) {
    for (int count = random.below(3); count > 0; --count) {
      const std::string second = random.pick(names.all());  // compilers order arguments differently
      pairs->emplace_back(random.pick(names.all()), second);
    }
  }
  return spec;
}

// Straight from the statements, without the class Knowledge.
bool obeys(const Graph& member, const KnowledgeSpec& spec) {
  const Names& names = member.names();
  const auto edge = [&](const std::string& a, const std::string& b) {
    return member.ends(names.at(a), names.at(b));
  };
  bool good = true;
  for (const auto& [a, b] : spec.forbidden) good = good && edge(a, b) != kArrow;
  for (const auto& [a, b] : spec.required) good = good && edge(a, b) == kArrow;
  for (const auto& [a, b] : spec.adjacent) good = good && edge(a, b);
  for (const auto& [a, b] : spec.apart) good = good && !edge(a, b);
  for (std::size_t i = 0; i < spec.tiers.size(); ++i) {
    for (const std::string& a : spec.tiers[i].names) {
      const NodeSet above = ancestors(member, std::array{names.at(a)});
      for (std::size_t j = i; j < spec.tiers.size(); ++j) {
        for (const std::string& b : spec.tiers[j].names) {
          good = good && (j == i ? !(spec.tiers[i].no_edges_within && edge(a, b))
                                 : edge(a, b) != kLine && !contains(above, names.at(b)));
        }
      }
    }
  }
  return good;
}

// In a chain graph a shown arrow rules out the opposite one, and a shown `<->` both.
bool fits_marks(const Graph& member, const Graph& shown, GraphClass family) {
  for (const auto& [a, b, ends] : shown.edges()) {
    const Ends own = member.ends(a, b).value();
    const bool fits = family == GraphClass::mag
                          ? (ends.near == Mark::circle || ends.near == own.near) &&
                                (ends.far == Mark::circle || ends.far == own.far)
                          : (ends.far != Mark::head || own != kBackArrow) &&
                                (ends.near != Mark::head || own != kArrow);
    if (!fits) return false;
  }
  return true;
}

void expect_obeyed(const Learned& learned, const KnowledgeSpec& spec) {
  const GraphClass family = learned.options.family;
  const Graph& shown = learned.diagram.graph;
  const Diagram saved = parse_graph_text(format_graph_text(learned.diagram));
  const Model model = read_model(saved);
  std::vector<Graph> obeying;
  for_each_member(model, {family, shown.has_edge_type(kLine)}, [&](const Graph& member) {
    if (obeys(member, spec)) obeying.push_back(member);
    return true;
  });
  ASSERT_FALSE(obeying.empty()) << shown;
  for (const Graph& member : obeying)
    ASSERT_TRUE(fits_marks(member, shown, family)) << shown << " but " << member;
  for (const auto& [a, b] : spec.required)
    EXPECT_EQ(shown.ends(shown.names().at(a), shown.names().at(b)), kArrow);
  for (const auto& [a, b] : spec.forbidden)
    EXPECT_NE(shown.ends(shown.names().at(a), shown.names().at(b)), kArrow);
  for (const auto& [a, b, ends] : shown.edges()) {
    const auto has = [&, a = a, b = b](Ends type) {
      return std::any_of(obeying.begin(), obeying.end(),
                         [&](const Graph& m) { return m.ends(a, b) == type; });
    };
    EXPECT_TRUE(family != GraphClass::dag || ends != kLine || (has(kArrow) && has(kBackArrow)))
        << shown;
  }
}

TEST(KnowledgeLearning, RandomKnowledgeIsObeyedByEverySearchSlow) {
  Random random(1);
  for (int i = 0; i < 600 && !HasFailure();) {
    const Graph truth =
        random_graph(i % 2 == 0 ? GraphClass::mamp : GraphClass::dag, 6, 2.3, random);
    const KnowledgeSpec spec = random_knowledge(truth.names(), random);
    try {
      const Knowledge consistent(truth.names(), spec);
    } catch (const Error&) {
      continue;
    }
    const Dataset data = i % 2 == 0
                             ? sample(GaussianModel(truth, random), 500, random)
                             : sample(random_network(truth, {2, 3, 0.5}, random), 1000, random);
    const LearnOptions options{.family = static_cast<GraphClass>(i % 5),
                               .search = static_cast<SearchKind>(i % 3),
                               .knowledge = spec};
    SCOPED_TRACE(i);
    Context context = Context::serial();
    if (i % 7 == 6) context.limit_time(0);
    expect_obeyed(learn(data, options, context), spec);
    ++i;
  }
}

TEST(KnowledgeLearning, TiersLeaveRoomForAHiddenCause) {
  const KnowledgeSpec spec{.tiers = {{{"X"}}, {{"Y"}}}};
  const Learned learned =
      learn(Oracle(graph_of("X -> Y")), {.family = GraphClass::mag, .knowledge = spec});
  EXPECT_EQ(format_graph_text(learned.diagram), "pag {\nX @-> Y [assumed,learned=\"@-@\"]\n}\n");
}

TEST(KnowledgeLearning, TiersOrderAncestors) {
  try {
    const Knowledge knowledge(graph_of("A; B; C").names(),
                              {.tiers = {{{"A"}}, {{"B"}}}, .required = {{"B", "C"}, {"C", "A"}}});
    FAIL();
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("B -> C -> A"), std::string::npos) << error.what();
  }
}

TEST(KnowledgeLearning, TheDataObjectToAForbiddenCollider) {
  const KnowledgeSpec spec{.tiers = {{{"B"}}, {{"A", "C"}}}};
  for (const SearchKind search : {SearchKind::order, SearchKind::stable, SearchKind::paper}) {
    const Learned learned = learn(Oracle(graph_of("A -> B; C -> B")),
                                  {.family = GraphClass::dag, .search = search, .knowledge = spec});
    ASSERT_EQ(learned.objections.size(), 1);
    EXPECT_TRUE(learned.objections[0].starts_with("B acts as a common effect of A and C"));
  }
}

TEST(KnowledgeLearning, TheDataObjectToAWrongGapAndAWrongEdge) {
  const KnowledgeSpec spec{.adjacent = {{"C", "D"}}, .apart = {{"A", "B"}}};
  const Learned learned =
      learn(Oracle(graph_of("A -> B; C; D")), {.family = GraphClass::dag, .knowledge = spec});
  const std::vector<std::string> expected = {
      "A and B are allowed no edge, yet are dependent given {}",
      "C and D must have an edge, yet look independent given {}"};
  EXPECT_EQ(learned.objections, expected);
}

}  // namespace
}  // namespace sepset
