#include <gtest/gtest.h>

#include "sepset/causal/adjustment_sets.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/members.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/cases.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

using SetList = std::set<NodeSet>;

template <class IsValid>
SetList subsets_where(Node nodes, const AdjustmentQuery& query, IsValid&& is_valid) {
  const NodeSet others = subtract(all_nodes(nodes), unite(query.exposures, query.outcomes));
  SetList sets;
  for (std::size_t size = 0; size <= others.size(); ++size) {
    any_subset(others, size, [&](const NodeSet& set) {
      if (is_valid(set)) sets.insert(set);
      return false;
    });
  }
  return sets;
}

SetList checked_sets(const CausalGraph& graph, const AdjustmentQuery& query) {
  const Adjustment adjustment(graph, query);
  return subsets_where(graph.names().size(), query,
                       [&](const NodeSet& set) { return adjustment.is_valid(set); });
}

SetList listed_sets(const Adjustment& adjustment, bool only_minimal) {
  SetList sets;
  (only_minimal ? for_each_minimal_set : for_each_valid_set)(adjustment, [&](const NodeSet& set) {
    EXPECT_TRUE(sets.insert(set).second);
    return true;
  });
  return sets;
}

SetList minimal_among(const SetList& sets) {
  SetList minimal = sets;
  std::erase_if(minimal, [&](const NodeSet& set) {
    return std::ranges::any_of(sets, [&](const NodeSet& other) {
      return other != set && std::ranges::includes(set, other);
    });
  });
  return minimal;
}

// One graph, also where its edges happen to be those of an essential graph.
Diagram single(const Graph& graph) { return {graph}; }

// The sets that are valid in each of the graphs.
SetList valid_in_all(const std::vector<Graph>& graphs, const AdjustmentQuery& query) {
  SetList sets = checked_sets(CausalGraph(single(graphs[0])), query);
  for (std::size_t i = 1; i < graphs.size() && !sets.empty(); ++i) {
    const CausalGraph graph(single(graphs[i]));
    const Adjustment adjustment(graph, query);
    std::erase_if(sets, [&](const NodeSet& set) { return !adjustment.is_valid(set); });
  }
  return sets;
}

AdjustmentQuery random_query(Node nodes, Random& random, bool may_be_direct = true) {
  NodeSet order = all_nodes(nodes);
  random.shuffle(order);
  AdjustmentQuery query{{order[0]}, {order[1]}, may_be_direct && random.chance(0.2)};
  if (random.chance(0.25)) query.exposures = with(query.exposures, order[2]);
  if (!query.direct && random.chance(0.2)) query.outcomes = with(query.outcomes, order[3]);
  return query;
}

// A linear Gaussian model, whose true effects are sums over directed paths.
class LinearTruth {
 public:
  LinearTruth(const Graph& graph, Random& random) : graph_(graph) {
    for (const Edge& edge : graph.edges()) {
      if (edge.ends == kArrow) weights_[edge] = random.uniform(0.4, 0.9);
    }
    covariance_ = GaussianModel(graph, random, weights_).covariance();
  }

  double effect(const AdjustmentQuery& query, Node x, Node y) const {
    std::vector<double> change(graph_.size());
    change[x] = 1;
    for (const Node v : topological_order(graph_)) {
      if (contains(query.exposures, v) || (query.direct && v != y)) continue;
      for (const Node p : graph_.parents(v)) change[v] += weights_.at({p, v, kArrow}) * change[p];
    }
    return change[y];
  }

  // The covariance of a and b given a set.
  double partial(Node a, Node b, Nodes given) const {
    const Node n = graph_.size();
    std::vector<double> rest = covariance_;
    for (const Node k : given) {
      const std::vector<double> row(rest.begin() + k * n, rest.begin() + (k + 1) * n);
      for (Node i = 0; i < n * n; ++i) rest[i] -= row[i / n] * row[i % n] / row[k];
    }
    return rest[a * n + b];
  }

  bool is_unbiased(const AdjustmentQuery& query, const NodeSet& set) const {
    for (const Node x : query.exposures) {
      const NodeSet given = unite(set, without(query.exposures, x));
      for (const Node y : query.outcomes) {
        if (std::abs(partial(x, y, given) / partial(x, x, given) - effect(query, x, y)) > 1e-11)
          return false;
      }
    }
    return true;
  }

 private:
  const Graph& graph_;
  EdgeWeights weights_;
  std::vector<double> covariance_;
};

TEST(Adjustment, GivesTheKnownAnswers) {
  for (const Case& known : read_cases("adjustment")) {
    const CausalGraph graph(parse_graph_text(known["graph"].text));
    const Names& names = graph.names();
    const Adjustment adjustment(graph, {{names.at(known["x"].text)}, {names.at(known["y"].text)}});
    SetList minimal;
    for (const Case& set : known["minimal"].items) minimal.insert(set.nodes(names));
    EXPECT_EQ(listed_sets(adjustment, true), minimal) << known["graph"].text;
    EXPECT_EQ(listed_sets(adjustment, false).size(), known["valid"].number) << known["graph"].text;
  }
}

TEST(Adjustment, AcceptsJustTheSetsThatGiveTheTrueLinearEffect) {
  Random random(1);
  for (const GraphClass family :
       {GraphClass::dag, GraphClass::admg, GraphClass::amp, GraphClass::mamp}) {
    for (int round = 0; round < 250; ++round) {
      const Graph graph = random_graph(family, 6, random.uniform(1.5, 3.5), random);
      const AdjustmentQuery query = random_query(6, random);
      const LinearTruth truth(graph, random);
      const auto is_unbiased = [&](const NodeSet& set) { return truth.is_unbiased(query, set); };
      ASSERT_EQ(checked_sets(CausalGraph(single(graph)), query),
                subsets_where(6, query, is_unbiased))
          << graph
          << testing::PrintToString(std::tie(query.exposures, query.outcomes, query.direct));
    }
  }
}

// Each node is a coin whose chance is any function of its parents. The last two are hidden.
TEST(Adjustment, AcceptsJustTheSetsThatGiveTheTrueDistributionOfCoins) {
  constexpr Node kNodes = 7;
  Random random(2);
  const auto mask = [](Nodes nodes) {
    return std::accumulate(nodes.begin(), nodes.end(), 0, [](int m, Node v) { return m | 1 << v; });
  };
  for (int round = 0; round < 60; ++round) {
    Diagram diagram{random_graph(GraphClass::dag, kNodes, 3, random)};
    diagram.node_attributes = {{5, {{"latent", ""}}}, {6, {{"latent", ""}}}};
    const AdjustmentQuery query = random_query(5, random, false);
    const int x = mask(query.exposures);
    const int y = mask(query.outcomes);
    std::vector<double> seen(1 << kNodes, 1);
    std::vector<double> forced = seen;
    for (Node v = 0; v < kNodes; ++v) {
      std::vector<double> chance(seen.size());
      for (double& p : chance) p = random.uniform(0.05, 0.95);
      const int parents = mask(diagram.graph.parents(v));
      for (int all = 0; all < std::ssize(seen); ++all) {
        const double p = (all >> v & 1) != 0 ? chance[all & parents] : 1 - chance[all & parents];
        seen[all] *= p;
        if ((x >> v & 1) == 0) forced[all] *= p;
      }
    }
    const auto total = [](const std::vector<double>& table, int among, int ones) {
      double sum = 0;
      for (int all = 0; all < std::ssize(table); ++all)
        sum += (all & among) == ones ? table[all] : 0;
      return sum;
    };
    const auto gives_truth = [&](const NodeSet& set) {
      const int z = mask(set);
      double adjusted = 0;
      for (int ones = 0; ones <= z; ++ones) {
        if ((ones & ~z) != 0) continue;
        adjusted += total(seen, z, ones) * total(seen, x | y | z, x | y | ones) /
                    total(seen, x | z, x | ones);
      }
      return std::abs(adjusted - total(forced, x | y, x | y)) < 1e-13;
    };
    ASSERT_EQ(checked_sets(CausalGraph(diagram), query), subsets_where(5, query, gives_truth))
        << diagram.graph;
  }
}

// The graphs are labelled, so these stand for all questions of their shape.
const std::vector<AdjustmentQuery> kEachShapeOfQuery{
    {{0}, {1}}, {{0, 1}, {2}}, {{0}, {1, 2}}, {{0}, {1}, true}};

void expect_sets_of_all_members(GraphClass family, Node nodes) {
  for (const auto& [key, members] : equivalence_classes(family, nodes)) {
    const Graph essential = essential_of(members[0], family);
    const CausalGraph graph({essential, essential_kind(family)});
    for (const AdjustmentQuery& query : kEachShapeOfQuery) {
      ASSERT_EQ(checked_sets(graph, query), valid_in_all(members, query))
          << family << ": " << essential
          << testing::PrintToString(std::tie(query.exposures, query.outcomes, query.direct));
    }
  }
}

TEST(Adjustment, AClassHasTheSetsOfAllItsMembers) {
  for (const GraphClass family : kChainClasses) expect_sets_of_all_members(family, 4);
}

TEST(Adjustment, DISABLED_AClassOnFiveNodesHasTheSetsOfAllItsMembers) {
  for (const GraphClass family : kChainClasses) expect_sets_of_all_members(family, 5);
}

TEST(Adjustment, AMagOrPagHasTheSetsOfAllDiagramsThatItStandsFor) {
  std::map<std::vector<Edge>, std::vector<Graph>> by_mag;
  for_each_graph(GraphClass::admg, 4,
                 [&](const Graph& g) { by_mag[to_mag(g).edges()].push_back(g); });
  std::map<std::vector<Edge>, std::vector<Graph>> by_pag;
  for (const auto& [edges, graphs] : by_mag) {
    auto& all = by_pag[essential_of(Graph(graphs[0].names(), edges), GraphClass::mag).edges()];
    all.insert(all.end(), graphs.begin(), graphs.end());
  }
  for (const Kind kind : {Kind::mag, Kind::pag}) {
    for (const auto& [edges, graphs] : kind == Kind::mag ? by_mag : by_pag) {
      const Graph drawn(graphs[0].names(), edges);
      const CausalGraph graph({drawn, kind});
      for (const AdjustmentQuery& query : std::span(kEachShapeOfQuery).first(3))
        ASSERT_EQ(checked_sets(graph, query), valid_in_all(graphs, query)) << drawn;
    }
  }
}

// Knowledge states some of the true graph's arrows: exactly, or as an order in time, or by ruling
// out the reverse.
void expect_sets_of_members_with_knowledge(GraphClass family, Node nodes, int rounds) {
  Random random(3);
  int found = 0;
  for (int round = 0; round < rounds; ++round) {
    const Graph truth = random_graph(family, nodes, random.uniform(1.5, 3), random);
    const Graph essential = essential_of(truth, family);
    std::vector<Graph> members = enumerated_members(truth, family);
    Diagram diagram{essential, essential_kind(family)};
    for (const Edge& edge : truth.edges()) {
      if (edge.ends != kArrow || !random.chance(round % 3 * 0.2)) continue;
      const int strength = random.below(3);
      std::erase_if(members, [&](const Graph& member) {
        const std::optional<Ends> type = member.ends(edge.from, edge.to);
        return type == kBackArrow || (strength > 0 && type == kLine) ||
               (strength > 1 && type == kBidirected);
      });
      diagram.graph.set(edge.from, edge.to, kArrow);
      Attributes& attributes = diagram.edge_attributes[edge];
      attributes["learned"] = symbol(essential.ends(edge.from, edge.to).value_or(kLine));
      if (strength > 0) attributes["known"] = strength > 1 ? "->" : "-> <->";
    }
    const CausalGraph graph(diagram);
    for (int question = 0; question < 8; ++question) {
      const AdjustmentQuery query = random_query(nodes, random);
      const SetList sets = checked_sets(graph, query);
      const SetList expected = valid_in_all(members, query);
      found += sets.empty() ? 0 : 1;
      ASSERT_EQ(sets, expected) << family << ": " << diagram.graph << " from " << truth
                                << testing::PrintToString(
                                       std::tie(query.exposures, query.outcomes, query.direct));
    }
  }
  EXPECT_GT(found, rounds) << family;
}

TEST(Adjustment, KnowledgeGivesTheSetsOfTheMembersThatObeyIt) {
  for (const GraphClass family : kChainClasses)
    expect_sets_of_members_with_knowledge(family, 5, 60);
}

TEST(Adjustment, KnowledgeGivesTheSetsOfTheMembersThatObeyItSlow) {
  for (const GraphClass family : kChainClasses)
    expect_sets_of_members_with_knowledge(family, 6, 100);
}

// Some circles of a PAG get the marks of one of its MAGs.
TEST(Adjustment, APagWithKnowledgeHasOnlySetsOfTheMagsThatObeyIt) {
  Random random(7);
  int found = 0;
  for (int round = 0; round < 200; ++round) {
    const Graph truth = to_mag(random_graph(GraphClass::dag, 7, 2.6, random), NodeSet{6});
    const Graph pag = essential_of(truth, GraphClass::mag);
    Diagram diagram{pag, Kind::pag};
    std::vector<Edge> stated;
    for (const Edge& edge : truth.edges()) {
      const Ends learned = pag.ends(edge.from, edge.to).value_or(edge.ends);
      if (learned == edge.ends || !random.chance(round % 3 * 0.3)) continue;
      diagram.graph.set(edge.from, edge.to, edge.ends);
      diagram.edge_attributes[edge]["learned"] = symbol(learned);
      stated.push_back(edge);
    }
    const CausalGraph graph(diagram);
    std::vector<std::pair<AdjustmentQuery, SetList>> answers;
    for (int question = 0; question < 6; ++question) {
      const AdjustmentQuery query = random_query(6, random, false);
      if (SetList sets = checked_sets(graph, query); !sets.empty())
        answers.emplace_back(query, sets);
    }
    found += static_cast<int>(answers.size());
    int tried = 0;
    for_each_member({truth, GraphClass::mag, {}}, {GraphClass::mag}, [&](const Graph& mag) {
      const auto has = [&](const Edge& edge) { return mag.ends(edge.from, edge.to) == edge.ends; };
      if (!std::ranges::all_of(stated, has)) return true;
      const CausalGraph one({mag, Kind::mag});
      for (const auto& [query, sets] : answers)
        EXPECT_TRUE(std::ranges::includes(checked_sets(one, query), sets)) << diagram.graph;
      return ++tried < 8;
    });
  }
  EXPECT_GT(found, 200);
}

// Variables A to C at the steps 0 to `steps` before the present, and the timeless T and U.
Graph series_over(const std::vector<std::array<int, 3>>& arrows, int steps) {
  DiagramBuilder builder;
  const auto node = [&](int variable, int lag) {
    const std::string name(1, "ABCTU"[variable]);
    return builder.node(lag == 0 || variable > 2 ? name : lagged_name(name, lag));
  };
  for (int step = 0; step <= steps; ++step) {
    for (int variable = 0; variable < 5; ++variable) node(variable, step);
    for (const auto& [from, lag, to] : arrows) {
      if (step + lag > steps) continue;
      const Node start = node(from, step + lag);
      builder.edge(start, node(to, step), kArrow);
    }
  }
  return std::move(builder).build({}).graph;
}

TEST(Adjustment, TheSetsOfATimeSeriesHoldHoweverFarBackItGoes) {
  Random random(8);
  int found = 0;
  int missed = 0;
  for (int round = 0; round < 90; ++round) {
    const int lags = 1 + round % 2;
    std::vector<std::array<int, 3>> arrows;
    for (int from = 0; from < 5; ++from) {
      for (int to = 0; to < 3; ++to) {
        for (int lag = 0; lag <= (from > 2 ? 0 : lags); ++lag) {
          if ((lag > 0 || from > to) && random.chance(0.25)) arrows.push_back({from, lag, to});
        }
      }
    }
    Diagram window{series_over(arrows, lags), Kind::dag, {{"lags", std::to_string(lags)}}};
    const CausalGraph graph(window);
    Graph whole = series_over(arrows, 9);
    whole.set(whole.names().at("T"), whole.names().at("U"),
              std::array{kArrow, kBackArrow, kBidirected}[round % 3]);
    const CausalGraph truth(Diagram{whole, {}, {{"lags", "0"}}});
    const auto in_whole = [&](Nodes nodes) { return whole.names().at(graph.names().of(nodes)); };
    for (int question = 0; question < 3; ++question) {
      const AdjustmentQuery query = random_query(graph.names().size(), random);
      const Adjustment exact(truth,
                             {in_whole(query.exposures), in_whole(query.outcomes), query.direct});
      const Adjustment adjustment(graph, query);
      ASSERT_TRUE(adjustment.may_have_effect() || !exact.may_have_effect()) << window.graph;
      for (const NodeSet& set : listed_sets(adjustment, true)) {
        ++found;
        ASSERT_TRUE(exact.is_valid(in_whole(set)))
            << window.graph
            << testing::PrintToString(std::tie(query.exposures, query.outcomes, query.direct, set));
      }
      missed += exact.is_valid({}) && !adjustment.is_valid({}) ? 1 : 0;
    }
  }
  EXPECT_GT(found, 4 * missed);
}

TEST(Adjustment, ALargeChainGraphGetsValidSetsForEachEffect) {
  Random random(9);
  const CausalGraph graph(single(random_graph(GraphClass::mamp, 150, 4, random)));
  int inexact = 0;
  for (const auto& [x, y, ends] : graph.member().edges()) {
    if (ends != kArrow || !random.chance(0.3)) continue;
    const Adjustment adjustment(graph, {{x}, {y}});
    if (lists_every_set(adjustment, true)) continue;
    ++inexact;
    for (const auto list : {for_each_minimal_set, for_each_valid_set}) {
      int count = 0;
      list(adjustment, [&](const NodeSet& set) {
        EXPECT_TRUE(adjustment.is_valid(set));
        return ++count < 3;
      });
      EXPECT_GT(count, 0);
    }
  }
  EXPECT_GT(inexact, 5);
}

TEST(Adjustment, ListsHaveTheCheckedSetsOnce) {
  Random random(4);
  for (const GraphClass family : {GraphClass::dag, GraphClass::admg, GraphClass::mamp}) {
    for (int round = 0; round < 200; ++round) {
      const CausalGraph graph(single(random_graph(family, 9, random.uniform(2, 3.5), random)));
      AdjustmentQuery query = random_query(9, random);
      for (const Node v : subtract(all_nodes(9), unite(query.exposures, query.outcomes))) {
        if (random.chance(0.12)) (random.chance(0.5) ? query.include : query.exclude).push_back(v);
      }
      const Adjustment adjustment(graph, query);
      const SetList valid = checked_sets(graph, query);
      ASSERT_EQ(listed_sets(adjustment, false), valid) << graph.member();
      ASSERT_EQ(listed_sets(adjustment, true), minimal_among(valid)) << graph.member();
      const std::optional<OptimalSet> optimal = optimal_set(adjustment);
      ASSERT_TRUE(optimal ? valid.contains(optimal->nodes) : valid.empty()) << graph.member();
      if (!optimal) {
        EXPECT_NO_THROW(why_no_set(adjustment));
      }
    }
  }
}

TEST(Adjustment, AProvenOptimalSetHasTheLeastVariance) {
  Random random(5);
  int proven = 0;
  for (int round = 0; round < 900; ++round) {
    const GraphClass family =
        std::array{GraphClass::dag, GraphClass::admg, GraphClass::mamp}[round % 3];
    const Graph drawn = random_graph(family, 7, 3, random);
    const CausalGraph graph(single(drawn));
    const AdjustmentQuery query{{0}, {1}, random.chance(0.2)};
    const Adjustment adjustment(graph, query);
    const std::optional<OptimalSet> optimal = optimal_set(adjustment);
    if (family == GraphClass::dag && adjustment.may_have_effect()) {
      ASSERT_TRUE(optimal && optimal->is_proven) << drawn;
    }
    if (!optimal || !optimal->is_proven) continue;
    ++proven;
    const LinearTruth truth(drawn, random);
    const auto variance = [&](const NodeSet& set) {
      return truth.partial(1, 1, with(set, 0)) / truth.partial(0, 0, set);
    };
    for (const NodeSet& set : checked_sets(graph, query))
      ASSERT_LE(variance(optimal->nodes), variance(set) + 1e-9) << drawn;
  }
  EXPECT_GT(proven, 100);
}

TEST(Adjustment, AFaultShowsAPathOfTheGraph) {
  Random random(6);
  for (int round = 0; round < 300; ++round) {
    const Graph drawn =
        random_graph(round % 2 == 0 ? GraphClass::admg : GraphClass::mamp, 7, 3, random);
    const CausalGraph graph(single(drawn));
    const Adjustment adjustment(graph, {{0}, {1}});
    const NodeSet set = to_set({2 + random.below(5), 2 + random.below(5)});
    const std::optional<AdjustmentFault> fault = adjustment.check(set);
    const bool is_open = fault && fault->cause == AdjustmentFault::Cause::open_path;
    const std::vector<Edge> biasing = adjustment.biasing_edges(set);
    if (!fault) {
      EXPECT_TRUE(biasing.empty()) << drawn;
      continue;
    }
    ASSERT_TRUE(is_open ? is_open_path(drawn, fault->path, set) : is_walk(drawn, fault->path))
        << drawn;
    EXPECT_EQ(fault->path.front().from, 0);
    EXPECT_EQ(fault->path.back().to, is_open ? 1 : fault->node);
    for (const Edge& edge : is_open ? fault->path : Path{})
      EXPECT_TRUE(std::ranges::binary_search(biasing, edge.canonical())) << drawn;
  }
}

}  // namespace
}  // namespace sepset
