#include "sepset/causal/distances.hpp"

#include <gtest/gtest.h>

#include "sepset/api/comparison.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"
#include "support/enumeration.hpp"
#include "support/exact_models.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

constexpr std::array kEveryAidKind{AidKind::parent, AidKind::ancestor, AidKind::optimal};

NodeSet descendants_in(const Graph& graph, Nodes nodes) {
  return to_set(Reach(graph.size()).from(graph, nodes, kToChildren));
}

// The nodes after x on directed paths to y.
NodeSet causal_nodes_in(const Graph& graph, Node x, Node y) {
  return without(intersect(descendants_in(graph, std::array{x}), ancestors(graph, std::array{y})),
                 x);
}

// The criterion of Shpitser, VanderWeele and Robins (2010).
bool adjusts_in_dag(const Graph& dag, Node x, Node y, Nodes given) {
  const NodeSet causal = causal_nodes_in(dag, x, y);
  Graph cut = dag;
  for (const Node v : causal) cut.set(x, v, std::nullopt);
  return intersect(descendants_in(dag, causal), given).empty() && separated(cut, x, y, given);
}

// A DAG or CPDAG as the list of its DAGs.
struct ListedDags {
  Graph graph;
  std::vector<Graph> dags;

  ListedDags(const Graph& dag, bool as_class)
      : graph(as_class ? essential_of(dag, GraphClass::dag) : dag),
        dags(as_class ? enumerated_members(dag, GraphClass::dag) : std::vector{dag}) {}

  bool may_affect(Node x, Node y) const {
    return std::ranges::any_of(
        dags, [&](const Graph& dag) { return !causal_nodes_in(dag, x, y).empty(); });
  }

  bool identifies(Node x, Node y) const {
    return std::ranges::all_of(dags, [&](const Graph& dag) {
      return intersect(causal_nodes_in(dag, x, y), graph.neighbours(x)).empty();
    });
  }
};

NodeSet advised_set(const Graph& graph, Node x, Node y, AidKind kind) {
  if (kind == AidKind::parent) return graph.parents(x);
  if (kind == AidKind::ancestor) return without(ancestors(graph, std::array{x}), x);
  NodeSet set;
  for (const Node v : causal_nodes_in(graph, x, y)) set = unite(set, graph.parents(v));
  return subtract(set, descendants_in(graph, std::array{x}));
}

std::size_t mistakes_pair_by_pair(const ListedDags& truth, const ListedDags& learned,
                                  AidKind kind) {
  const auto is_right = [&](Node x, Node y) {
    const bool claims_none =
        kind == AidKind::parent ? contains(learned.graph.parents(x), y) : !learned.may_affect(x, y);
    if (claims_none) return !truth.may_affect(x, y);
    if (!learned.identifies(x, y)) return !truth.identifies(x, y);
    const NodeSet given = advised_set(learned.graph, x, y, kind);
    return std::ranges::all_of(truth.dags,
                               [&](const Graph& dag) { return adjusts_in_dag(dag, x, y, given); });
  };
  std::size_t mistakes = 0;
  for (Node x = 0; x < truth.graph.size(); ++x) {
    for (Node y = 0; y < truth.graph.size(); ++y) mistakes += x != y && !is_right(x, y) ? 1 : 0;
  }
  return mistakes;
}

void expect_mistakes_by_definition(const ListedDags& truth, const ListedDags& learned) {
  const DagOrCpdag real = as_dag_or_cpdag(truth.graph).value_or(DagOrCpdag{});
  const DagOrCpdag guess = as_dag_or_cpdag(learned.graph).value_or(DagOrCpdag{});
  for (const AidKind kind : kEveryAidKind) {
    ASSERT_EQ(aid_mistakes(real, guess, kind), mistakes_pair_by_pair(truth, learned, kind))
        << kAidKinds(kind) << ": " << truth.graph << " against " << learned.graph;
    ASSERT_EQ(aid_mistakes(real, real, kind), 0U) << truth.graph;
  }
}

TEST(AdjustmentDistances, CountTheMistakesOverAllMembers) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const Node nodes = 2 + round % 5;
    const ListedDags truth(random_test_admg(nodes, 0.4, 0, random), random.chance(0.5));
    const ListedDags learned(random_test_admg(nodes, 0.4, 0, random), random.chance(0.5));
    expect_mistakes_by_definition(truth, learned);
  }
}

TEST(AdjustmentDistances, HoldPastOneWordOfNodes) {
  Random random(4);
  const Graph truth = random_test_admg(70, 0.04, 0, random);
  Graph learned = truth;
  for (const Edge& edge : truth.edges()) {
    if (random.chance(0.15)) learned.set(edge.from, edge.to, std::nullopt);
  }
  expect_mistakes_by_definition({truth, false}, {learned, false});
  expect_mistakes_by_definition({truth, false}, {random_test_admg(70, 0.05, 0, random), false});
}

TEST(AdjustmentDistances, LabelACpdagAsTheGeneralRulesDo) {
  Random random(5);
  for (int round = 0; round < 500; ++round) {
    const Graph dag = random_test_admg(9, random.uniform(), 0, random);
    ASSERT_EQ(cpdag_of_dag(dag), essential_of(dag, GraphClass::dag));
  }
}

TEST(AdjustmentDistances, TakeOnlyDagsAndCpdags) {
  EXPECT_TRUE(as_dag_or_cpdag(graph_of("A -- B -- C")));
  for (const char* text :
       {"A -> B -- C", "A -- B -> C", "A -> B -> C -> A", "A <-> B", "A -- B -- C -- D -- A",
        "A @-@ B", "A -- B; A -> B", "A -- B; C <-> D", "A -- A"}) {
    EXPECT_FALSE(as_dag_or_cpdag(graph_of(text))) << text;
  }
}

api::Json compared_json(const std::string& truth, const std::string& learned,
                        const api::CompareOptions& options = {}) {
  return api::compare(api::GraphHandle::read(truth), api::GraphHandle::read(learned), options)
      .json();
}

TEST(AdjustmentDistances, AreZeroInCompareForAPerfectLearner) {
  const api::Json zero = {{"parent", 0}, {"ancestor", 0}, {"optimal", 0}};
  for (const char* learned : {"A -> B -> C", "pdag { A -- B -- C }", "mamp { A -- B -- C }"}) {
    EXPECT_EQ(compared_json("A -> B -> C", learned)["aid"], zero) << learned;
  }
  api::CompareOptions raw;
  raw.raw = true;
  EXPECT_EQ(compared_json("A -> B -> C", "pdag { A -- B -- C }", raw)["aid"]["parent"], 6);
  EXPECT_EQ(compared_json("A -> B -> C", "pdag { A -> B <- C }")["aid_truth"], "cpdag");
  EXPECT_EQ(compared_json("A -> B -> C", "A -> B <- C")["aid_truth"], "dag");
  EXPECT_FALSE(compared_json("A -> B -> C", "pag { A @-@ B @-@ C }").contains("aid"));
  EXPECT_FALSE(compared_json("mag { A -> B }", "A -> B").contains("aid"));
}

TEST(AdjustmentDistances, AreLeftOutOfCompareWhereTheyWouldTakeLong) {
  std::string chain = "V0";
  for (int i = 1; i < 700; ++i) chain += " -> V" + std::to_string(i);
  EXPECT_EQ(compared_json(chain, chain)["aid"],
            (api::Json{{"parent", 0}, {"ancestor", 0}, {"optimal", nullptr}}));
  api::CompareOptions asked;
  asked.aid = {AidKind::optimal};
  EXPECT_EQ(compared_json(chain, chain, asked)["aid"],
            (api::Json{{"parent", nullptr}, {"ancestor", nullptr}, {"optimal", 0}}));
  EXPECT_THROW(compared_json("A <-> B", "A -> B", asked), Error);
}

}  // namespace
}  // namespace sepset
