#include <gtest/gtest.h>

#include <map>

#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "sepset/stats/scores/backoff_evidence.hpp"
#include "sepset/stats/scores/dirichlet_score.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"

namespace sepset {
namespace {

TEST(GaussianScore, RivalsAreTheGainsWithoutEachParent) {
  Random random(1);
  const GaussianModel model(random_graph(GraphClass::dag, 45, 8, random), random);
  const Correlations r = correlations(sample(model, 500, random), {});
  const GaussianScore score(r, 2);
  std::size_t others = 0;
  for (std::size_t size = 1; size < 20; ++size) {
    std::vector<Node> nodes = all_nodes(45);
    random.shuffle(nodes);
    const Node child = nodes.back();
    nodes.pop_back();
    const NodeSet parents = to_set({nodes.begin(), nodes.begin() + std::ssize(nodes) * size / 44});
    const NodeSet candidates = subtract(to_set(nodes), parents);
    std::vector<LocalScore::Rival> found;
    ASSERT_TRUE(score.rivals(child, parents, candidates, found));
    auto next = found.begin();
    for (const Node parent : parents) {
      const NodeSet rest = without(parents, parent);
      const auto gain = [&](Node v) {
        return score.value(child, with(rest, v), {}) - score.value(child, rest, {});
      };
      std::vector<Node> expected{parent};
      std::ranges::copy_if(candidates, std::back_inserter(expected),
                           [&](Node v) { return gain(v) > std::max(gain(parent), 0.0); });
      others += expected.size() - 1;
      for (const Node v : expected) {
        ASSERT_NE(next, found.end());
        EXPECT_EQ(Pair(next->parent, next->node), Pair(parent, v));
        EXPECT_NEAR(next++->gain, gain(v), 1e-6);
      }
    }
    EXPECT_EQ(next, found.end());
  }
  EXPECT_GT(others, 100U);
}

using Counts = std::map<Level, double>;

// The child is 0, the further parent 1, and the others follow. By stratum and further parent.
std::map<std::vector<Level>, std::map<Level, Counts>> child_counts(const Dataset& data) {
  std::map<std::vector<Level>, std::map<Level, Counts>> counts;
  for (std::size_t r = 0; r < data.rows; ++r) {
    std::vector<Level> stratum;
    for (Node v = 2; v < data.size(); ++v) stratum.push_back(data.columns[v].codes[r]);
    ++counts[stratum][data.columns[1].codes[r]][data.columns[0].codes[r]];
  }
  return counts;
}

double total_of(const Counts& counts) {
  double total = 0;
  for (const auto& [level, count] : counts) total += count;
  return total;
}

double log_rising(double prior, double count) {
  return std::lgamma(prior + count) - std::lgamma(prior);
}

// Small and large cells, in tables that are counted in each of the three ways.
template <class Check>
void on_families(const Check& check) {
  Random random(2);
  const std::array<Edge, 3> edges = {{{1, 0, kArrow}, {2, 0, kArrow}, {3, 0, kArrow}}};
  for (const std::size_t levels : {2, 5, 11}) {
    const Network network =
        random_network(Graph(Names::numbered(4), edges), {levels, levels, 0.3}, random);
    const Dataset data = sample(network, levels == 2 ? 20000 : 3000, random);
    check(data, Tabulator(data, {}));
  }
}

TEST(DirichletScore, MatchesItsFormula) {
  on_families([](const Dataset& data, const Tabulator& tabulator) {
    const std::vector<std::size_t> margin = tabulator.margin(0);
    double best = -INFINITY;
    for (const double a : {0.1, 0.5, 2.0, 8.0, 32.0, 128.0}) {
      double sum = 0;
      for (const auto& [stratum, parts] : child_counts(data)) {
        for (const auto& [y, counts] : parts) {
          sum -= log_rising(a, total_of(counts));
          for (const auto& [x, count] : counts)
            sum += log_rising(a * static_cast<double>(margin[x]) / static_cast<double>(data.rows),
                              count);
        }
      }
      best = std::max(best, sum);
    }
    EXPECT_NEAR(DirichletScore(data, tabulator, 0, {}).value(0, std::array{1, 2, 3}, {}), best,
                1e-3);
  });
}

double backoff_by_formula(const Dataset& data, double a) {
  const auto ratio = [](double prior, double n) {
    return log_rising(prior, n) - n * std::log(prior);
  };
  double sum = 0;
  for (const auto& [stratum, parts] : child_counts(data)) {
    Counts pooled;
    for (const auto& [y, counts] : parts) {
      for (const auto& [x, count] : counts) pooled[x] += count;
    }
    const double rows = total_of(pooled);
    std::erase_if(pooled,
                  [&](const auto& entry) { return entry.second == 1 || entry.second == rows; });
    if (pooled.empty()) continue;
    for (const auto& [y, counts] : parts) {
      sum -= ratio(a * rows / total_of(pooled), total_of(counts));
      for (const auto& [x, count] : counts)
        sum += pooled.contains(x) ? ratio(a * (pooled[x] - 1) / (rows - 1), count) : 0;
    }
  }
  return sum;
}

TEST(BackoffEvidence, MatchesItsFormula) {
  on_families([](const Dataset& data, const Tabulator& tabulator) {
    double best = 0;
    for (const double a : {1, 4, 16, 64, 256}) best = std::max(best, backoff_by_formula(data, a));
    ASSERT_GT(best, 10);
    double found = 0;
    tabulator.cross(0, std::array{2, 3}, std::array{1},
                    [&](std::size_t, const auto& table) { found = backoff_evidence(table); });
    EXPECT_NEAR(found, best, 0.01);
  });
}

}  // namespace
}  // namespace sepset
