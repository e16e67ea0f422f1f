#include "sepset/stats/additive/nested_fits.hpp"

#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/kernels.hpp"

namespace sepset {
namespace {

// By Gaussian elimination. A column that is determined drops out.
double generalized_variance(const Correlations& r, Nodes response, Nodes given) {
  Matrix left = r.matrix;
  const auto eliminate = [&](Node v) {
    const std::vector<double> row(left[v], left[v] + left.columns());
    for (std::size_t i = 0; i < row.size() && row[v] > 1e-9; ++i) {
      for (std::size_t j = 0; j < row.size(); ++j) left[i][j] -= row[i] * row[j] / row[v];
    }
    return row[v];
  };
  for (const Node v : given) eliminate(v);
  double product = 1;
  for (const Node v : response) product *= eliminate(v);
  return product;
}

// Blocks of several sizes, which end in a column that is also among the given ones.
struct BlockedColumns {
  Correlations r;
  std::vector<Node> nodes = all_nodes(45);
  Nodes response;
  Nodes given;
  std::vector<Nodes> blocks;

  BlockedColumns(std::size_t width, std::size_t given_count, Random& random) {
    const GaussianModel model(random_graph(GraphClass::dag, 45, 4, random), random);
    r = correlations(sample(model, 300, random), {});
    random.shuffle(nodes);
    Nodes rest = nodes;
    const auto take = [&](std::size_t count) {
      return std::exchange(rest, rest.subspan(count)).first(count);
    };
    response = take(width);
    given = take(given_count);
    for (const std::size_t size : {3, 1, 9, 5, 2, 8, 4}) blocks.push_back(take(size));
    if (!given.empty()) nodes[width + given_count + 2] = given[0];
  }

  void check(const NestedFits& fits, std::vector<Node> others) const {
    ASSERT_EQ(fits.others, others.size());
    ASSERT_EQ(fits.shares_left.size(), blocks[fits.block].size());
    const double before = generalized_variance(r, response, others);
    for (std::size_t k = 0; k < fits.shares_left.size(); ++k) {
      others.push_back(blocks[fits.block][k]);
      EXPECT_NEAR(fits.shares_left[k], generalized_variance(r, response, others) / before, 1e-5);
    }
  }
};

template <class Check>
void on_blocked_columns(const Check& check) {
  Random random(1);
  for (const std::size_t width : {1, 3}) {
    for (const std::size_t given : {0, 1, 10}) {
      const BlockedColumns columns(width, given, random);
      on_every_target([&] { check(columns); });
    }
  }
}

TEST(NestedFits, EachBlockAloneMatchesElimination) {
  on_blocked_columns([](const BlockedColumns& c) {
    std::size_t visits = 0;
    fit_each_block(c.r, c.response, c.given, c.blocks, [&](const NestedFits& fits) {
      EXPECT_EQ(fits.block, visits++);
      c.check(fits, {c.given.begin(), c.given.end()});
    });
    EXPECT_EQ(visits, c.blocks.size());
  });
}

TEST(NestedFits, AWideResponseThatIsDeterminedKeepsAShare) {
  Correlations r{Matrix(50, 50), {}, 1000};
  for (std::size_t i = 0; i < 50; ++i) r.matrix[i][i] = 1;
  const NodeSet all = all_nodes(50);
  double left = -1;
  fit_each_block(r, all, {}, std::array{Nodes(all)},
                 [&](const NestedFits& fits) { left = fits.shares_left.back(); });
  EXPECT_GT(left, 0);
  EXPECT_LT(left, 1e-200);
}

TEST(NestedFits, BlocksInTurnStandBesideWhatWasChosen) {
  on_blocked_columns([](const BlockedColumns& c) {
    std::vector<Nodes> kept = c.blocks;
    std::size_t visits = 0;
    fit_blocks_in_turn(c.r, c.response, c.given, c.blocks, [&](const NestedFits& fits) {
      EXPECT_EQ(fits.block, visits++);
      std::vector<Node> others(c.given.begin(), c.given.end());
      for (std::size_t b = 0; b < kept.size(); ++b) {
        if (b != fits.block) others.insert(others.end(), kept[b].begin(), kept[b].end());
      }
      c.check(fits, others);
      kept[fits.block] = kept[fits.block].first((kept[fits.block].size() + 1) / 2);
      return kept[fits.block].size();
    });
    EXPECT_EQ(visits, c.blocks.size());
  });
}

}  // namespace
}  // namespace sepset
