#include "sepset/stats/statistics.hpp"

#include <gtest/gtest.h>

#include "sepset/io/read_data.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "support/cases.hpp"
#include "support/data.hpp"

namespace sepset {
namespace {

TestResult test_text(const std::string& text, TestKind kind,
                     const std::vector<std::string>& given) {
  DataOptions options;
  adapt_typing(kind, options.typing);
  return test_independence(parse_data(text, options).dataset, "x", "y", given, kind).result;
}

// The strata [[20, 10], [10, 20]] and [[15, 15], [0, 0]].
std::string two_strata() {
  std::string text = "x,y,z\n";
  for (const auto& [row, count] : {std::pair{"a,a,a\n", 20},
                                   {"a,b,a\n", 10},
                                   {"b,a,a\n", 10},
                                   {"b,b,a\n", 20},
                                   {"a,a,b\n", 15},
                                   {"a,b,b\n", 15}}) {
    for (int i = 0; i < count; ++i) text += row;
  }
  return text;
}

TEST(Tests, MatchValuesWorkedFromTheFormulas) {
  const TestResult g2 = test_text(two_strata(), TestKind::g2, {"z"});
  EXPECT_NEAR(g2.statistic, 6.795961, 1e-6);
  EXPECT_EQ(g2.df, 1);
  EXPECT_NEAR(g2.p(), 0.009136, 1e-6);
  EXPECT_NEAR(test_text(two_strata(), TestKind::mi, {"z"}).p(), 0.033441, 1e-6);
  EXPECT_NEAR(test_text(two_strata(), TestKind::x2, {"z"}).p(), 0.035674, 1e-6);
  const TestResult z =
      test_text("/covariance\n50\nx y z\n1\n.3 1\n0 0 1\n", TestKind::fisher_z, {"z"});
  EXPECT_NEAR(z.statistic, 2.099264, 1e-6);
  EXPECT_NEAR(z.p(), 0.035794, 1e-6);
}

TEST(Tests, ConditioningOnACopyIsNoEvidence) {
  const std::string text = "x,y,z\n1,2,1\n2,1,2\n3,5,3\n1,1,1\n2,2,2\n3,4,3\n";
  for (const TestKind kind : {TestKind::g2, TestKind::x2, TestKind::fisher_z}) {
    EXPECT_FALSE(test_text(text, kind, {"z"}).testable);
  }
  EXPECT_EQ(test_text(text, TestKind::mi, {"z"}).p(), 1);
}

TEST(Tests, UseTheRowsThatHaveTheirVariables) {
  const std::string whole = "x,y,z,w\n1,2,1,\n2,1,1,\n3,5,2,\n1,1,2,\n2,2,2,\n3,4,1,\n";
  for (const TestKind kind : {TestKind::g2, TestKind::fisher_z}) {
    const TestResult holed = test_text(whole + ",1,1,1\n1,NA,2,2\n3,1,?,1\n", kind, {"z"});
    EXPECT_EQ(holed.rows, 6);
    EXPECT_NEAR(holed.statistic, test_text(whole, kind, {"z"}).statistic, 1e-9);
  }
}

TEST(Tests, QuickVerdictsAreThoseOfThePValues) {
  Random random(1);
  const Graph dag = random_graph(GraphClass::dag, 7, 3, random);
  for (const TestKind kind :
       {TestKind::g2, TestKind::mi, TestKind::g2_corrected, TestKind::fisher_z}) {
    for (const double missing : {0.0, 0.1}) {
      Dataset data = kind == TestKind::fisher_z
                         ? sample(GaussianModel(dag, random), 300, random)
                         : sample(random_network(dag, {2, 4, 0.3}, random), 300, random);
      if (missing > 0) punch_holes(data, std::array{2}, missing, random);
      const Statistics statistics(data, kind, {});
      std::vector<Node> nodes = all_nodes(7);
      for (int trial = 0; trial < 500; ++trial) {
        random.shuffle(nodes);
        const Nodes given = Nodes(nodes).subspan(1, random.below(4));
        const Nodes ys = Nodes(nodes).subspan(1 + given.size());
        const double log_alpha = std::log(random.uniform(0.001, 0.3));
        const auto quick = statistics.test().independent_among(nodes[0], given, ys, log_alpha);
        std::vector<Node> expected;
        std::ranges::copy_if(ys, std::back_inserter(expected), [&](Node y) {
          return statistics.test().test(nodes[0], y, given).accepts(log_alpha);
        });
        ASSERT_EQ(quick, expected) << kTestKinds(kind) << ", trial " << trial;
      }
    }
  }
}

TEST(Tests, MatchBnlearn) {
  if (shared_path("data").empty()) GTEST_SKIP() << "needs the outside data";
  for (const Case& item : read_cases("tests")) {
    const TestKind kind = kTestKinds.parse(item["test"].text);
    DataOptions options;
    adapt_typing(kind, options.typing);
    const Dataset data = read_data(shared_path("data/" + item["data"].text), options).dataset;
    const TestResult result =
        test_independence(data, item["x"].text, item["y"].text, item["given"].strings(), kind)
            .result;
    EXPECT_NEAR(result.statistic, item["statistic"].number, 1e-5) << item.text;
    EXPECT_NEAR(result.p(), item["p"].number, 1e-5 * item["p"].number + 1e-300) << item.text;
    EXPECT_TRUE(kind == TestKind::fisher_z || result.df == item["df"].number) << item.text;
  }
}

// From R's pchisq and pnorm with log.p = TRUE.
TEST(Distributions, KeepTailsThatUnderflow) {
  EXPECT_NEAR(log_chi_squared_tail(5000, 12), -2465.6652605, 1e-6);
  EXPECT_NEAR(log_normal_tails(-60), -1804.3204135, 1e-5);
}

}  // namespace
}  // namespace sepset
