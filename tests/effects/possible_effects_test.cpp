// The effects that a class allows, against the sums over the directed paths of all its members.
#include <gtest/gtest.h>

#include <cmath>

#include "sepset/effects/effect.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/members.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/kernels/matrix.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// In a chain graph, the coefficients of a node's arrows are those of a regression on its parents.
double sum_over_paths(const Graph& member, const Dataset& data, Node x, Node y, bool direct) {
  const auto covariance = [&](Node a, Node b) { return data.covariance[a * data.size() + b]; };
  Values effects(member.size());
  effects[x] = 1;
  for (const Node v : topological_order(member)) {
    if (v == x || (direct && v != y)) continue;
    const NodeSet parents = member.parents(v);
    Cholesky factor;
    factor.factor(parents.size(),
                  [&](auto i, auto j) { return covariance(parents[i], parents[j]); });
    Values slopes;
    for (const Node parent : parents) slopes.push_back(covariance(parent, v));
    factor.solve(slopes.data());
    for (std::size_t i = 0; i < parents.size(); ++i) effects[v] += slopes[i] * effects[parents[i]];
  }
  return effects[y];
}

Values distinct_effects(Values values) {
  std::ranges::sort(values);
  const auto is_repeat = [](double a, double b) { return b - a < 1e-9; };
  values.erase(std::unique(values.begin(), values.end(), is_repeat), values.end());
  return values;
}

void expect_effects_of_members(GraphClass family, Node nodes, double degree, int seed) {
  Random random(seed);
  const Graph truth = random_graph(family, nodes, degree, random);
  const Names& names = truth.names();
  const Dataset data{names, all_nodes(nodes), 1000, {}, GaussianModel(truth, random).covariance()};
  const Diagram essential{essential_of(truth, family), essential_kind(family)};
  std::vector<Graph> members;
  for_each_member({truth, family, {}}, {family}, [&](const Graph& member) {
    members.push_back(member);
    return true;
  });
  for (Node x = 0; x < nodes; ++x) {
    const Node y = (x + 1 + random.below(nodes - 1)) % nodes;
    for (const bool direct : {false, true}) {
      SCOPED_TRACE(testing::Message() << family << ": " << essential.graph << " from " << x
                                      << " to " << y << (direct ? ", direct" : ""));
      Values expected;
      for (const Graph& member : members)
        expected.push_back(sum_over_paths(member, data, x, y, direct));
      expected = distinct_effects(expected);
      const EffectStudy study =
          study_effect(data, essential, {names[x], names[y], direct}, {}, Context::serial());
      ASSERT_TRUE(study.is_identified());
      Values found;
      for (const EstimatedEffect& effect : study.effects)
        found.push_back(effect.estimates.contrasts[0].difference.estimate);
      std::ranges::sort(found);
      ASSERT_EQ(found.size(), expected.size())
          << testing::PrintToString(found) << testing::PrintToString(expected);
      for (std::size_t i = 0; i < found.size(); ++i) ASSERT_NEAR(found[i], expected[i], 1e-8);
    }
  }
}

TEST(PossibleEffects, AreThoseOfTheMembersEachOnce) {
  for (const GraphClass family : kChainClasses) {
    for (int seed = 0; seed < 20; ++seed)
      expect_effects_of_members(family, 5, 2 + 0.4 * (seed % 3), seed);
  }
}

TEST(PossibleEffects, DISABLED_AreThoseOfTheMembersInLargerGraphs) {
  for (const GraphClass family : kChainClasses) {
    for (int seed = 0; seed < 300; ++seed)
      expect_effects_of_members(family, 6 + seed % 2, 2.4 + 0.3 * (seed % 3), seed);
  }
}

}  // namespace
}  // namespace sepset
