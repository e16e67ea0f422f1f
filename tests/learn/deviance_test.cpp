#include "sepset/learn/refine/deviance.hpp"

#include <gtest/gtest.h>

#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "sepset/stats/scores/gaussian_components.hpp"
#include "sepset/stats/tests/fisher_z.hpp"

namespace sepset {
namespace {

double cost_from_scratch(const ComponentScore& score, const Graph& graph) {
  double sum = 0;
  for (const NodeSet& members : group_by(components(graph, kSideways)))
    sum += score.deviance(graph, members, 0.1);
  for (const Edge& edge : graph.edges())
    sum += 2 * score.cost(edge) + (edge.ends == kArrow ? 0 : tuning::kSymmetricEdgeCost);
  return sum;
}

TEST(PenalizedDeviance, PricesMovesAsTheWholeGraphDoesAndRefusesOnlyIllegalOnes) {
  for (const GraphClass family : {GraphClass::mamp, GraphClass::amp, GraphClass::mag}) {
    Random random(3);
    const Graph start =
        random_graph(family == GraphClass::mag ? GraphClass::mvr : family, 10, 3, random);
    const Dataset data = sample(GaussianModel(start, random), 300, random);
    const Context context;
    const Correlations r = correlations(data, context);
    const FisherZTest test(data, r);
    const Knowledge none;
    const Problem problem{data.names, all_nodes(10), family, none, test, 0, 10, context};
    const auto score = gaussian_components(r, start, [](const Edge&) { return 3.0; });
    const PenalizedDeviance objective(problem, *score, start);
    MemberEditor editor(start, family, none);
    const std::unique_ptr<Appraiser> appraiser = objective.appraiser(editor);
    std::vector<Change> move;
    int taken = 0;
    for (int step = 0; step < 1500; ++step) {
      objective.propose(editor.graph(), random.below(10), random, move);
      const Graph before = editor.graph();
      const double rise = appraiser->rise(move, 1e8);
      ASSERT_EQ(editor.graph(), before);
      const std::size_t point = editor.now();
      editor.apply_allowed(move);
      const bool is_legal = editor.is_sound_near(move) && editor.is_sound_beyond(move);
      ASSERT_EQ(is_legal, belongs_to(editor.graph(), family));
      if (is_legal) {
        const double after = cost_from_scratch(*score, editor.graph());
        ASSERT_NEAR(rise, after - cost_from_scratch(*score, before), 1e-6);
        ASSERT_NEAR(objective.cost(editor.graph(), problem.variables), after, 1e-6);
      }
      if (is_legal && rise < 15) {
        appraiser->forget(move);
        ++taken;
      } else {
        editor.undo_to(point);
      }
    }
    EXPECT_GT(taken, 100);
  }
}

}  // namespace
}  // namespace sepset
