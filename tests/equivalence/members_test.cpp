#include "sepset/equivalence/members.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/cases.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

using EdgeLists = std::multiset<std::vector<Edge>>;

EdgeLists edge_lists(const std::vector<Graph>& graphs) {
  EdgeLists lists;
  for (const Graph& graph : graphs) lists.insert(graph.edges());
  return lists;
}

EdgeLists listed_members(const Model& model, const MemberQuery& query) {
  EdgeLists lists;
  for_each_member(model, query, [&](const Graph& graph) {
    lists.insert(graph.edges());
    return true;
  });
  return lists;
}

// By its definition: the marks that all members share.
Graph pag_of_members(const std::vector<Graph>& members) {
  Graph pag = members[0];
  for (const Graph& member : members) {
    for (const auto& [a, b, ends] : pag.edges()) {
      const Ends own = member.ends(a, b).value();
      pag.set(a, b,
              Ends{ends.near == own.near ? own.near : Mark::circle,
                   ends.far == own.far ? own.far : Mark::circle});
    }
  }
  return pag;
}

TEST(Members, CountsAndPagsAreThoseOfTheCases) {
  for (const Case& item : read_cases("essential")) {
    const GraphClass family = kGraphClasses.parse(item["class"].text);
    const Model model = read_model({item["graph"].graph()});
    EXPECT_EQ(count_members(model, {family}), item["members"].text) << item.text;
    const Diagram essential = essential_graph(model, family);
    EXPECT_EQ(essential.graph, item["essential"].graph()) << item.text;
    EXPECT_EQ(listed_members(read_model(essential), {family}).size(), item["members"].number)
        << item.text;
  }
}

void expect_members_across_classes(Node nodes) {
  std::map<GraphClass, std::map<SeparationKey, std::vector<Graph>>> classes;
  for (const GraphClass family : kChainClasses)
    classes[family] = equivalence_classes(family, nodes);
  classes[GraphClass::mag] = equivalence_classes(GraphClass::mag, nodes);
  for (const GraphClass source : {GraphClass::mamp, GraphClass::mag}) {
    for (const auto& [key, graphs] : classes[source]) {
      const Model model{graphs.back(), source, {}};
      for (const auto& [family, of_family] : classes) {
        const EdgeLists expected =
            of_family.contains(key) ? edge_lists(of_family.at(key)) : EdgeLists{};
        ASSERT_EQ(listed_members(model, {family, true}), expected) << family << ": " << model.graph;
        ASSERT_EQ(count_members(model, {family, true}), std::to_string(expected.size()));
      }
    }
  }
  for (const auto& [key, mags] : classes[GraphClass::mag]) {
    const Graph pag = pag_of_members(mags);
    ASSERT_EQ(pag_of(mags.back()), pag) << mags.back();
    ASSERT_EQ(why_not_pag(pag), std::nullopt) << pag;
  }
}

TEST(Members, AndPagsMatchEnumerationOnFourNodes) { expect_members_across_classes(4); }
TEST(Members, DISABLED_AndPagsMatchEnumerationOnFiveNodes) { expect_members_across_classes(5); }

TEST(Members, CountsByGroupsAreThoseOfTheList) {
  Random random(3);
  for (int i = 0; i < 400; ++i) {
    const auto family = static_cast<GraphClass>(1 + i % 4);
    const Model model{random_graph(family, 6 + i % 5, 1.5 + 0.6 * (i % 3), random), family, {}};
    ASSERT_EQ(count_members(model, {family, true}),
              std::to_string(listed_members(model, {family, true}).size()))
        << family << ": " << model.graph;
  }
}

TEST(Members, DISABLED_SomeMampClassesHaveNoAmpOrMvrMember) {
  const auto classes = equivalence_classes(GraphClass::mamp, 5);
  EXPECT_EQ(std::ranges::count_if(
                classes,
                [](const auto& entry) {
                  return std::ranges::none_of(entry.second, [](const Graph& graph) {
                    return belongs_to(graph, GraphClass::amp) || belongs_to(graph, GraphClass::mvr);
                  });
                }),
            480);
}

TEST(Pag, HasTheMarksThatAllMembersShareSlow) {
  Random random(1);
  for (int i = 0; i < 150; ++i) {
    const Graph mag = random_graph(GraphClass::mag, 6 + i % 2, 2.6, random);
    std::vector<Graph> members = enumerated_members(mag, GraphClass::mag);
    const std::vector<Statement> statements = every_statement(mag.size());
    std::erase_if(members, [&](const Graph& other) {
      return std::any_of(statements.begin(), statements.end(),
                         [&](const Statement& s) { return holds(mag, s) != holds(other, s); });
    });
    ASSERT_EQ(pag_of(mag), pag_of_members(members)) << mag;
  }
}

// The rules hold the nodes in ranges of 32, and the test above fills only one.
TEST(Pag, IsTheSameWithItsNodesScatteredAmongOthers) {
  Random random(7);
  for (int i = 0; i < 300; ++i) {
    const Graph mag = random_graph(GraphClass::mag, 8 + i % 9, random.uniform(2, 6), random);
    std::vector<Node> places = all_nodes(150);
    random.shuffle(places);
    const auto scattered = [&](const Graph& graph) {
      Graph wide(Names::numbered(150));
      for (const auto& [a, b, ends] : graph.edges()) wide.set(places[a], places[b], ends);
      return wide;
    };
    ASSERT_EQ(pag_of(scattered(mag)), scattered(pag_of(mag))) << mag;
  }
}

TEST(Pag, SaysWhyAGraphIsNone) {
  EXPECT_EQ(why_not_pag(graph_of("A @-> B; B @-@ C")),
            "it has A @-> B, where the PAG of a MAG with its marks has A @-@ B");
  EXPECT_TRUE(why_not_pag(graph_of("A @-@ B; B @-@ C; C @-@ D; D @-@ A")));
  EXPECT_TRUE(why_not_pag(graph_of("A -> B; B -> C; A <-> C")));
}

TEST(Members, CountsDagsPastAnyIntegerType) {
  const Graph complete = [] {
    Random random(1);
    return random_graph(GraphClass::dag, 25, 24, random);
  }();
  EXPECT_EQ(count_members(read_model({complete}), {GraphClass::dag}), "15511210043330985984000000");
}

// Each node is joined to part of the clique that an earlier node closed.
Graph random_chordal(Node nodes, double density, Random& random) {
  std::vector<Node> order = all_nodes(nodes);
  random.shuffle(order);
  std::vector<std::vector<Node>> cliques{{}};
  std::vector<Edge> edges;
  for (const Node v : order) {
    std::vector<Node> clique = random.chance(0.5) ? cliques.back() : random.pick(cliques);
    std::erase_if(clique, [&](Node) { return !random.chance(density); });
    for (const Node w : clique) edges.push_back({w, v, kLine});
    clique.push_back(v);
    cliques.push_back(clique);
  }
  return Graph(Names::numbered(nodes), edges);
}

// The DAGs that some order of the nodes gives a skeleton, where the parents of each are a clique.
std::size_t count_by_orders(const Graph& lines) {
  std::set<std::vector<bool>> dags;
  std::vector<Node> place = all_nodes(lines.size());
  const std::vector<Edge> edges = lines.edges();
  std::vector<std::array<Node, 3>> triples;
  for (Node v = 0; v < lines.size(); ++v) {
    for_each_unshielded(lines, v, [&](const Link& a, Node b, const Link& c) {
      triples.push_back({a.node, b, c.node});
    });
  }
  do {
    if (std::ranges::any_of(triples, [&](const auto& triple) {
          return std::max(place[triple[0]], place[triple[2]]) < place[triple[1]];
        })) {
      continue;
    }
    std::vector<bool> forwards(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i)
      forwards[i] = place[edges[i].from] < place[edges[i].to];
    dags.insert(forwards);
  } while (std::next_permutation(place.begin(), place.end()));
  return dags.size();
}

TEST(Members, CountsOfDagsAreThoseOfAllOrders) {
  Random random(4);
  for (int i = 0; i < 80; ++i) {
    const Graph lines = random_chordal(5 + i % 3, 0.6 + 0.1 * (i % 4), random);
    ASSERT_EQ(count_members(read_model({lines, Kind::pdag}), {GraphClass::dag}),
              std::to_string(count_by_orders(lines)))
        << lines;
  }
}

TEST(Members, CountsOfDagsAreThoseOfTheList) {
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    const Model model = i % 2 == 0 ? read_model({random_graph(GraphClass::dag, 12, 2.5, random)})
                                   : read_model({random_chordal(10, 0.7, random), Kind::pdag});
    const std::string listed = std::to_string(listed_members(model, {GraphClass::dag}).size());
    ASSERT_EQ(count_members(model, {GraphClass::dag}), listed) << model.graph;
    ASSERT_EQ(count_if_cpdag(essential_of(model.graph, GraphClass::dag)), listed) << model.graph;
  }
}

// One of the two nodes that are not adjacent must be last.
TEST(Members, CountsDagsOfACompleteGraphLessOneEdge) {
  Random random(1);
  Graph lines = random_graph(GraphClass::dag, 20, 19, random).skeleton();
  lines.set(3, 7, std::nullopt);
  constexpr std::uint64_t kOrdersOf18 = 6'402'373'705'728'000;
  EXPECT_EQ(count_members(read_model({lines, Kind::pdag}), {GraphClass::dag}),
            std::to_string((2 * 19 - 1) * kOrdersOf18));
}

// Pearson's statistic over many classes is near its degrees of freedom.
TEST(Members, DrawsAreUniformInEveryClass) {
  constexpr std::size_t kDrawsOfEach = 20;
  Random random(6);
  for (const GraphClass family :
       {GraphClass::dag, GraphClass::amp, GraphClass::mvr, GraphClass::mamp, GraphClass::mag}) {
    double statistic = 0;
    double freedom = 0;
    for (int i = 0; freedom < 1500; ++i) {
      const Model model =
          i % 2 == 0 ? read_model({random_chordal(family == GraphClass::dag ? 8 : 5, 0.8, random),
                                   Kind::pdag})
                     : Model{random_graph(family, 8, 2.3, random), family, {}};
      if (std::stod(count_members(model, {family, true})) > 400) continue;
      std::map<std::vector<Edge>, double> seen;
      for (const auto& edges : listed_members(model, {family, true})) seen[edges] = 0;
      std::size_t left = kDrawsOfEach * seen.size();
      draw_members(model, {family, true}, Random(i), [&](const Graph& member) {
        ++seen.at(member.edges());
        return --left > 0;
      });
      for (const auto& [edges, times] : seen)
        statistic += std::pow(times - kDrawsOfEach, 2) / kDrawsOfEach;
      freedom += static_cast<double>(seen.size() - 1);
    }
    EXPECT_NEAR(statistic, freedom, 4 * std::sqrt(2 * freedom)) << family;
  }
}

TEST(Members, OfALargeEssentialGraphComeAtOnce) {
  Random random(2);
  for (const GraphClass family : {GraphClass::dag, GraphClass::mvr, GraphClass::mag}) {
    const Graph essential = essential_of(random_graph(family, 2000, 3, random), family);
    int count = 0;
    for_each_member(
        read_model({essential, essential_kind(family)}), {family, true}, [&](const Graph& member) {
          EXPECT_TRUE(belongs_to(member, family) && essential_of(member, family) == essential);
          return ++count < 2;
        });
    EXPECT_EQ(count, 2);
  }
}

}  // namespace
}  // namespace sepset
