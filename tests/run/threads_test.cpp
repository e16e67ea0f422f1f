// Each parallel step gives the result of one thread. ThreadSanitizer watches these tests.
#include <gtest/gtest.h>

#include "sepset/equivalence/model.hpp"
#include "sepset/io/read_data.hpp"
#include "sepset/learn/analysis.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "sepset/stats/gaussian_fit.hpp"
#include "sepset/stats/graph_check.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// Numbers, categories, both, and both with holes.
std::vector<Dataset> tables_of_each_kind() {
  Random random(1);
  const Graph dag = random_graph(GraphClass::dag, 12, 3, random);
  const Dataset numbers = sample(GaussianModel(dag, random), 300, random);
  const Dataset categories = sample(random_network(dag, {2, 3, 0.5}, random), 300, random);
  Dataset both = numbers;
  std::copy_n(categories.columns.begin(), 4, both.columns.begin());
  Dataset holed = both;
  punch_holes(holed, std::array{1, 7}, 0.1, random);
  return {numbers, categories, both, holed};
}

TEST(Threads, ChangeNoSearchAndNoEvidence) {
  const std::vector<Dataset> tables = tables_of_each_kind();
  for (std::size_t table = 0; table < tables.size(); ++table) {
    const Dataset& data = tables[table];
    for (const SearchKind search : {SearchKind::order, SearchKind::stable}) {
      for (const GraphClass family : {GraphClass::mamp, GraphClass::mag}) {
        const auto run = [&](const Context& context) {
          return analyse(data, {.family = family, .search = search}, {.evidence = true}, context);
        };
        const Analysis alone = run(Context::serial());
        const Analysis together = run({});
        ASSERT_EQ(alone.learned.diagram.graph, together.learned.diagram.graph)
            << "table " << table << ", " << kSearchKinds(search) << ", " << family;
        for (const auto& [pair, edge] : alone.evidence.edges)
          EXPECT_EQ(edge.score_loss, together.evidence.edges.at(pair).score_loss);
      }
    }
  }
}

TEST(Threads, ChangeNoBootstrap) {
  const Dataset data = tables_of_each_kind()[1];
  EXPECT_EQ(bootstrap(data, {}, 7, Context::serial()).counts, bootstrap(data, {}, 7, {}).counts);
}

TEST(Threads, ChangeNoFitOrCheckOfAGraph) {
  Random random(2);
  const Graph graph = random_graph(GraphClass::mamp, 80, 2, random);
  const Dataset data = sample(GaussianModel(graph, random), 600, random);
  const Model model = read_model({graph, member_kind(GraphClass::mamp)});
  EXPECT_EQ(fit(data, model, Context::serial()).deviance, fit(data, model, {}).deviance);
  EXPECT_EQ(check_graph(data, model, {}, Context::serial()).worst.at(0).log_adjusted_p,
            check_graph(data, model, {}, {}).worst.at(0).log_adjusted_p);
}

TEST(Threads, ChangeNoTable) {
  Random random(3);
  std::string text = "number,copy,skewed,word\n";
  while (text.size() < 1'000'000) {
    const double x = random.normal();
    text += fmt::format("{0:.5f},{0:.5f},{1:.5f},w{2}\n", x, std::exp(2 * random.normal()),
                        random.below(30));
  }
  const LoadedData alone = parse_data(text, {}, Context::serial());
  const LoadedData together = parse_data(text, {}, {});
  EXPECT_EQ(alone.summary.warnings, together.summary.warnings);
  for (Node v = 0; v < alone.dataset.size(); ++v) {
    EXPECT_EQ(alone.dataset.columns[v].values, together.dataset.columns[v].values);
    EXPECT_EQ(alone.dataset.columns[v].codes, together.dataset.columns[v].codes);
  }
}

}  // namespace
}  // namespace sepset
