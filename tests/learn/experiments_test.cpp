#include <gtest/gtest.h>

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/model.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/learn/analysis.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "sepset/stats/graph_check.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

enum class Act : std::uint8_t { randomize, fix, shift, widen, steepen };
enum class Law : std::uint8_t { linear, curved, labels, mixed, stretched };

struct Trial {
  std::vector<NodeSet> targets;  // by regime
  std::size_t rows = 1000;       // of each regime
  Act act = Act::randomize;
  Law law = Law::linear;
  bool is_declared = true;
  double slope = 0.8;
};

bool is_label_in(const Trial& trial, Node v) {
  return trial.law == Law::labels || (trial.law == Law::mixed && v % 2 == 1);
}

// A label is the third of the line that its number falls in, and acts as -1, 0 or 1.
double draw_cell(const Trial& trial, Node v, double signal, bool is_target, Random& random) {
  const double noise = random.normal();
  double x = signal + noise;
  if (is_target) {
    const std::array acted = {1 + noise, 2.0, x + 1.5, signal + 2.5 * noise, 3 * signal + noise};
    x = acted[static_cast<std::size_t>(trial.act)];
  }
  return is_label_in(trial, v) ? (x > 0.6) - (x < -0.6) : x;
}

Dataset run_trial(const Graph& dag, const Trial& trial, Random& random) {
  Dataset data{dag.names(), all_nodes(dag.size()), trial.rows * trial.targets.size(), {}, {}};
  data.columns.resize(dag.size());
  std::vector<std::vector<std::pair<Node, double>>> slopes(dag.size());
  for (const Edge& edge : dag.edges())
    slopes[edge.to].emplace_back(
        edge.from, trial.slope * random.uniform(0.8, 1.2) * (random.chance(0.5) ? 1 : -1));
  const std::vector<Node> order = topological_order(dag);
  RowFacts& facts = data.row_facts;
  facts.has_targets = trial.is_declared;
  std::vector<double> row(dag.size());
  for (const NodeSet& targets : trial.targets) {
    for (std::size_t r = 0; r < trial.rows; ++r) {
      facts.regime.push_back(static_cast<Level>(facts.regimes.size()));
      for (const Node v : order) {
        double signal = 0;
        for (const auto& [u, slope] : slopes[v])
          signal += slope * (trial.law == Law::curved ? 2 * std::tanh(1.5 * row[u]) : row[u]);
        row[v] = draw_cell(trial, v, signal, contains(targets, v), random);
        Column& column = data.columns[v];
        if (is_label_in(trial, v)) {
          column.codes.push_back(static_cast<Level>(row[v] + 1));
        } else {
          column.values.push_back(trial.law == Law::stretched ? std::exp(row[v]) : row[v]);
        }
      }
    }
    facts.regimes.push_back({fmt::format("r{}", facts.regimes.size()),
                             dag.names().of(trial.is_declared ? targets : NodeSet())});
  }
  for (Node v = 0; v < dag.size(); ++v) {
    if (!is_label_in(trial, v)) continue;
    data.columns[v].kind = ColumnKind::label;
    data.columns[v].levels = {"a", "b", "c"};
  }
  return data;
}

Graph cut_arrows_into(Graph dag, const NodeSet& targets) {
  for (const Node v : targets) {
    for (const Node parent : dag.parents(v)) dag.set(parent, v, std::nullopt);
  }
  return dag;
}

// The DAGs that have the truth's separations in each regime.
Graph enumerated_interventional_essential(const Graph& truth, const std::vector<NodeSet>& family) {
  std::vector<Graph> members = enumerated_members(truth, GraphClass::dag);
  std::erase_if(members, [&](const Graph& other) {
    return std::ranges::any_of(family, [&](const NodeSet& targets) {
      const Graph a = cut_arrows_into(truth, targets);
      const Graph b = cut_arrows_into(other, targets);
      return differing_adjacency(a, b) || differing_triplex(a, b);
    });
  });
  return essential_of_members(members);
}

Learned learn_trial(const Graph& dag, const Trial& trial, const LearnOptions& options,
                    std::uint64_t seed = 1) {
  Random random(seed);
  return learn(run_trial(dag, trial, random), options, Context::serial());
}

std::string changes_in(const Learned& learned) {
  std::string text;
  for (const RegimeFindings& found : learned.experiments.regimes) {
    for (const auto& [v, how] : found.changed) {
      text += fmt::format("{} {}{};", found.regime.name, learned.diagram.graph.names()[v],
                          how.mechanism ? " mechanism"
                                        : fmt::format("{}{}", how.mean ? " mean" : "",
                                                      how.spread ? " spread" : ""));
    }
  }
  return text;
}

TEST(Experiments, LargeSamplesGiveTheInterventionalEssentialGraph) {
  int beyond_observation = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed, 7);
    const Graph truth = random_graph(GraphClass::dag, 6, 2.4, random);
    // Every other family has no observational regime. Each node is left alone somewhere.
    const Node first = random.below(6);
    Trial trial{{seed % 2 == 0 ? NodeSet() : NodeSet{first},
                 without(to_set({random.below(6), random.below(6)}), first)},
                2500,
                seed % 4 == 0 ? Act::fix : Act::randomize};
    trial.slope = 0.4;  // so that a path of two arrows cannot cancel one arrow
    const Graph expected = enumerated_interventional_essential(truth, trial.targets);
    const Learned learned = learn_trial(truth, trial, {.family = GraphClass::dag}, seed);
    EXPECT_EQ(learned.diagram.graph, expected) << seed;
    EXPECT_EQ(learned.diagram.without_assumptions(), essential_of(truth, GraphClass::dag)) << seed;
    beyond_observation += expected != essential_of(truth, GraphClass::dag) ? 1 : 0;
  }
  EXPECT_GE(beyond_observation, 10);
}

TEST(Experiments, EveryClassSearchAndKindOfTableOrientsAChain) {
  const Graph truth = graph_of("A -> B; B -> C; C -> D");
  for (const GraphClass family :
       {GraphClass::dag, GraphClass::amp, GraphClass::mvr, GraphClass::mamp, GraphClass::mag}) {
    for (const SearchKind search : {SearchKind::order, SearchKind::stable, SearchKind::paper}) {
      const Learned learned = learn_trial(truth, {{{}, {0}}}, {family, search, {}, 0.001});
      EXPECT_EQ(learned.diagram.graph, truth) << family << kSearchKinds(search);
      EXPECT_EQ(stands_for(read_model(learned.diagram)), StandsFor::class_with_knowledge);
    }
  }
  for (const Law law : {Law::curved, Law::labels, Law::mixed, Law::stretched}) {
    for (const Act act : {Act::randomize, Act::fix}) {
      const Learned learned = learn_trial(truth, {{{}, {1}}, 1000, act, law}, {});
      EXPECT_EQ(learned.diagram.graph, truth) << int(law) << int(act);
      EXPECT_EQ(changes_in(learned), "") << int(law) << int(act);
    }
  }
}

TEST(Experiments, TargetsThatMoveTogetherGetNoEdge) {
  const Graph truth = graph_of("A -> C; B -> D");
  for (const bool is_declared : {true, false}) {
    for (const Act act : {Act::randomize, Act::fix}) {
      for (const SearchKind search : {SearchKind::order, SearchKind::stable}) {
        const Trial trial{{{}, {0, 1}}, 500, act, Law::linear, is_declared};
        EXPECT_EQ(learn_trial(truth, trial, {.search = search}).diagram.graph, truth);
      }
    }
  }
}

TEST(Experiments, ChangesThatWereNotDeclaredAreReportedAndMakeNoEdge) {
  const Graph truth = graph_of("A -> B; C; D");
  for (const Law law : {Law::linear, Law::labels, Law::mixed}) {
    Random random(4);
    Dataset data = run_trial(truth, {{{}, {0}, {}, {2, 3}}, 500, Act::shift, law}, random);
    data.row_facts.regimes[3].targets.clear();
    const Learned learned = learn(data);
    EXPECT_EQ(learned.diagram.graph, truth) << int(law);
    EXPECT_EQ(learned.experiments.regimes[3].changed.size(), 2U) << changes_in(learned);
  }
}

TEST(Experiments, AHiddenCauseKeepsItsEdge) {
  Random random(6);
  const Graph truth = graph_of("A -> B; H -> B; H -> C; D -> C; E -> D");
  const Dataset data = select_variables(run_trial(truth, {{{}, {4}}}, random), {0, 1, 2, 3, 4});
  EXPECT_EQ(learn(data).diagram.graph, graph_of("A -> B; B <-> C; D -> C; E -> D"));
}

TEST(Experiments, ANodeThatIsAlwaysSetHasNoParents) {
  const Graph truth = graph_of("A -> B; B -> C; C -> D");
  for (const SearchKind search : {SearchKind::order, SearchKind::stable}) {
    EXPECT_EQ(learn_trial(truth, {{{1}}}, {.search = search}).diagram.graph,
              graph_of("A; B -> C; C -> D"));
  }
}

TEST(Experiments, ADoseThatIsConstantInEachRegimeHasEffects) {
  Random random(3);
  Dataset data = run_trial(graph_of("A; B -> C; D"), {{{0}, {0}, {0}}, 300}, random);
  for (std::size_t r = 0; r < data.rows; ++r) {
    data.columns[0].values[r] = data.row_facts.regime[r];
    data.columns[3].values[r] += data.row_facts.regime[r];
  }
  for (const SearchKind search : {SearchKind::order, SearchKind::stable})
    EXPECT_EQ(learn(data, {.search = search}).diagram.graph, graph_of("A -> D; B -- C"));
}

TEST(Experiments, MarksOfAPagHoldBesideHiddenCauses) {
  int settled = 0;
  int wrong = 0;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    Random random(seed, 8);
    const Graph truth = random_graph(GraphClass::dag, 7, 2.3, random);
    const std::vector<Node> order = topological_order(truth);
    const NodeSet seen = without(all_nodes(7), order[random.below(2)]);
    const Trial trial{{{}, {random.pick(seen)}, {random.pick(seen)}},
                      2000,
                      Act::randomize,
                      Law::linear,
                      seed % 2 == 0};
    const Diagram pag = learn(select_variables(run_trial(truth, trial, random), seen),
                              {.family = GraphClass::mag}, Context::serial())
                            .diagram;
    const Graph mag = to_mag(truth, subtract(all_nodes(7), seen), {});
    for (const auto& [edge, attributes] : pag.edge_attributes) {
      const std::optional<Ends> ends = mag.ends(edge.from, edge.to);
      if (!ends) continue;
      const auto holds = [](Mark shown, Mark real) {
        return shown == Mark::circle || shown == real;
      };
      ++settled;
      wrong += holds(edge.ends.near, ends->near) && holds(edge.ends.far, ends->far) ? 0 : 1;
    }
  }
  EXPECT_GE(settled, 30);
  EXPECT_EQ(wrong, 0);
}

TEST(Experiments, AnInterventionDoesNotTurnAHiddenCauseIntoAnArrow) {
  Random random(5);
  const Dataset data = run_trial(graph_of("H -> A; H -> B"), {{{}, {0}, {1}}, 2000}, random);
  const std::optional<Ends> ends =
      learn(select_variables(data, {0, 1}), {.family = GraphClass::mag}).diagram.graph.ends(0, 1);
  EXPECT_NE(ends.value_or(kLine).near, Mark::tail);
  EXPECT_NE(ends.value_or(kLine).far, Mark::tail);
}

TEST(Experiments, ReportsWhatEachRegimeChanged) {
  const Graph truth = graph_of("A -> B; B -> C; C -> D");
  for (const auto& [act, words] :
       {std::pair{Act::shift, "r2 B mean;"}, std::pair{Act::widen, "r2 B spread;"},
        std::pair{Act::randomize, "r2 B mechanism;"}}) {
    const Learned learned = learn_trial(truth, {{{}, {}, {1}}, 600, act, Law::linear, false}, {});
    EXPECT_EQ(changes_in(learned), words);
    EXPECT_EQ(learned.diagram.graph, truth);
  }
  for (const Law law : {Law::curved, Law::labels, Law::mixed, Law::stretched}) {
    const Learned learned = learn_trial(truth, {{{}, {}, {1}}, 800, Act::shift, law, false}, {});
    EXPECT_TRUE(std::ranges::count(changes_in(learned), ';') == 1 &&
                changes_in(learned).starts_with("r2 B"))
        << int(law) << changes_in(learned);
    EXPECT_EQ(learned.diagram.graph, truth) << int(law);
  }
}

TEST(Experiments, SlopesThatChangeTogetherMakeNoEdge) {
  const Graph truth = graph_of("A -> B; A -> C");
  const Learned learned =
      learn_trial(truth, {{{}, {}, {1, 2}}, 600, Act::steepen, Law::linear, false}, {});
  EXPECT_FALSE(differing_adjacency(learned.diagram.graph, truth)) << learned.diagram.graph;
}

TEST(Experiments, RegimesThatChangeNothingReportNothing) {
  const Graph truth = graph_of("A -> B; B -> C; D");
  for (const Law law : {Law::linear, Law::curved, Law::labels, Law::mixed, Law::stretched}) {
    for (const std::size_t regimes : {2, 40}) {
      const Trial trial{std::vector<NodeSet>(regimes), 600 / regimes, Act::shift, law, false};
      const Learned learned = learn_trial(truth, trial, {});
      EXPECT_EQ(changes_in(learned), "") << int(law) << regimes;
      EXPECT_FALSE(learned.diagram.has_assumptions()) << int(law) << regimes;
    }
  }
}

TEST(Experiments, DozensOfTinyRegimesAddUp) {
  const Graph truth = graph_of("A -> B; B -> C; C -> D");
  Trial trial{{}, 5};
  for (Node regime = 0; regime < 60; ++regime) trial.targets.push_back({regime % 4});
  for (const SearchKind search : {SearchKind::order, SearchKind::stable})
    EXPECT_EQ(learn_trial(truth, trial, {.search = search}).diagram.graph, truth);
  trial.targets.resize(201);
  EXPECT_THROW(learn_trial(truth, trial, {}), Error);
}

// Both B and C have other slopes on A in the second regime, which pooling takes for dependence.
TEST(Experiments, TheTestKeepsItsLevelAndHasPower) {
  const Graph truth = graph_of("A -> B; A -> C");
  for (const Law law : {Law::linear, Law::labels, Law::mixed}) {
    int rejected = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      Random random(seed, 9);
      const Dataset data =
          run_trial(truth, {{{}, {}, {1, 2}}, 100, Act::steepen, law, false}, random);
      rejected += test_independence(data, "B", "C", {"A"}).result.p() < 0.05 ? 1 : 0;
      if (seed == 0) {
        EXPECT_LT(test_independence(data, "A", "B", {}).result.p(), 1e-4);
      }
    }
    EXPECT_LE(rejected, 11) << int(law);
  }
  Random random(1);
  const Dataset data = run_trial(truth, {{{}, {1, 2}}}, random);
  EXPECT_EQ(check_graph(data, read_model({truth}), {}, {}).rejected, 0U);
  EXPECT_EQ(check_graph(data, read_model({graph_of("A -> B; C")}), {}, {}).rejected, 2U);
}

TEST(Experiments, KnowledgeEvidenceAndTheBootstrapKnowOfThem) {
  Random random(2);
  const Dataset data = run_trial(graph_of("A -> B; B -> C; D -> E"), {{{}, {0}}, 500}, random);
  const Analysis analysis =
      analyse(data, {.family = GraphClass::dag, .knowledge = {.required = {{"D", "E"}}}},
              {.replicates = 10, .evidence = true});
  const Diagram& diagram = analysis.learned.diagram;
  EXPECT_NE(diagram.attribute({0, 1, kArrow}, "experiment"), nullptr);
  EXPECT_EQ(diagram.attribute({0, 1, kArrow}, "assumed"), nullptr);
  EXPECT_NE(diagram.attribute({3, 4, kArrow}, "assumed"), nullptr);
  EXPECT_GE(analysis.support.type_shares(1, 2).at(kArrow), 0.8);
  const EdgeEvidence& edge = analysis.evidence.edges.at({0, 1});
  EXPECT_EQ(edge.oriented_by, "the regime r1, which acted on A and left the mechanism of B alone");
  EXPECT_FALSE(edge.required);
  EXPECT_EQ(analysis.evidence.edges.at({1, 2}).types, std::vector{kArrow});
  EXPECT_EQ(analysis.evidence.missing.at({0, 2}).reason, Absence::separated);
}

}  // namespace
}  // namespace sepset
