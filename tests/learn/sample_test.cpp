// What the searches promise on samples, where tests contradict each other.
#include <gtest/gtest.h>

#include "sepset/equivalence/essential.hpp"
#include "sepset/learn/learn.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/data.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

Dataset random_sample(bool categories, Random& random) {
  if (!categories) {
    return sample(GaussianModel(random_graph(GraphClass::mamp, 10, 3, random), random), 300,
                  random);
  }
  const Graph dag = random_graph(GraphClass::dag, 10, 3, random);
  return sample(random_network(dag, {2, 3, 0.5}, random), 1000, random);
}

TEST(SampleLearning, IsLegalAndIgnoresOrderAndThreads) {
  Random random(1);
  for (int i = 0; i < 24; ++i) {
    const Dataset data = random_sample(i % 2 == 0, random);
    const GraphClass family = kChainClasses[i / 2 % 4];
    const LearnOptions options{
        .family = family, .search = i < 16 ? SearchKind::stable : SearchKind::order, .alpha = 0.1};
    const Graph graph = learn(data, options).diagram.graph;
    const std::vector<Graph> members = enumerated_members(graph, family);
    ASSERT_FALSE(members.empty()) << family << ": " << graph;
    EXPECT_EQ(graph, essential_of_members(members)) << family;
    EXPECT_EQ(graph, learn(reversed(data), options, Context::serial()).diagram.graph) << family;
  }
}

TEST(SampleLearning, EveryPagIsLegalAndIgnoresOrderAndThreads) {
  Random random(4);
  for (int i = 0; i < 24; ++i) {
    const Dataset data = random_sample(i % 2 == 0, random);
    const LearnOptions options{.family = GraphClass::mag,
                               .search = i < 20 ? SearchKind::stable : SearchKind::order,
                               .alpha = 0.1};
    const Graph graph = learn(data, options).diagram.graph;
    EXPECT_EQ(why_not_essential(graph, GraphClass::mag), std::nullopt) << graph;
    EXPECT_EQ(graph, learn(reversed(data), options, Context::serial()).diagram.graph);
  }
}

TEST(SampleLearning, AStoppedSearchGivesALegalGraph) {
  Random random(2);
  for (int i = 0; i < 24; ++i) {
    const Dataset data = random_sample(i % 2 == 0, random);
    const GraphClass family = kChainClasses[i / 2 % 4];
    Context context = Context::serial();
    context.interrupted = [left = random.below(i < 8 ? 40 : 150)]() mutable { return --left < 0; };
    const Learned learned =
        learn(data, {.family = family, .search = i < 8 ? SearchKind::stable : SearchKind::order},
              context);
    EXPECT_FALSE(learned.finished);
    EXPECT_EQ(why_not_essential(learned.diagram.graph, family), std::nullopt);
  }
}

TEST(SampleLearning, TheDefaultRecoversChainGraphsFromLargeSamplesSlow) {
  Random random(3);
  int exact = 0;
  for (int i = 0; i < 10; ++i) {
    const Graph truth = random_graph(GraphClass::mamp, 10, 2.5, random);
    const Dataset data = sample(GaussianModel(truth, random), 20000, random);
    exact += learn(data).diagram.graph == enumerated_essential(truth, GraphClass::mamp) ? 1 : 0;
  }
  EXPECT_GE(exact, 8);
}

TEST(SampleLearning, PaperSearchSaysWhenItsResultIsIllegal) {
  // No DAG has two colliders next to each other.
  std::string warning;
  Context context;
  context.on_warning = [&](const std::string& message) { warning = message; };
  const Learned learned = learn(Oracle(graph_of("A -> B; B <-> C; D -> C")),
                                {.family = GraphClass::dag, .search = SearchKind::paper}, context);
  EXPECT_TRUE(learned.illegal);
  EXPECT_NE(warning.find("B <-> C"), std::string::npos) << warning;
}

TEST(Verdicts, TheWeakerOfTwoGivesWay) {
  const Graph skeleton = graph_of("A -- B; B -- C; C -- D");
  const Oracle unused(skeleton);
  const Context context;
  const Knowledge none;
  const Problem problem{skeleton.names(), all_nodes(4), GraphClass::dag, none, unused, 0, 0,
                        context};
  for (const double weight : {1.0, 3.0}) {
    const Verdicts verdicts = {{0, 1, 2, true, 2}, {1, 2, 3, true, weight}};
    const Verdicts overruled =
        overruled_by(closest_member(problem, skeleton, verdicts, {}), verdicts);
    ASSERT_EQ(overruled.size(), 1);
    EXPECT_EQ(overruled[0].weight, std::min(weight, 2.0));
  }
}

}  // namespace
}  // namespace sepset
