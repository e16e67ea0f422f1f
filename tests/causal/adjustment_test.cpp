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

TEST(Adjustment, AClassHasTheSetsOfAllItsMembersSlow) {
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
  int missed = 0;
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
      if (sets.empty() && !expected.empty() && family != GraphClass::dag) {
        ++missed;
        continue;
      }
      ASSERT_EQ(sets, expected) << family << ": " << diagram.graph << " from " << truth
                                << testing::PrintToString(
                                       std::tie(query.exposures, query.outcomes, query.direct));
    }
  }
  EXPECT_LT(missed * 50, found) << family;
}

TEST(Adjustment, KnowledgeGivesTheSetsOfTheMembersThatObeyIt) {
  for (const GraphClass family : kChainClasses)
    expect_sets_of_members_with_knowledge(family, 5, 60);
}

TEST(Adjustment, KnowledgeGivesTheSetsOfTheMembersThatObeyItSlow) {
  for (const GraphClass family : kChainClasses)
    expect_sets_of_members_with_knowledge(family, 7, 600);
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
