#include <gtest/gtest.h>

#include <map>
#include <set>

#include "sepset/base/random.hpp"
#include "sepset/stats/common/contingency.hpp"
#include "sepset/stats/common/correlations.hpp"
#include "support/data.hpp"
#include "support/kernels.hpp"

namespace sepset {
namespace {

// Strata carry no names, so a table is the multiset of its strata.
using Stratum = std::map<std::pair<Level, Level>, std::uint32_t>;

std::multiset<Stratum> count_directly(const Dataset& data, Node x, Node y, Nodes given) {
  std::map<std::vector<Level>, Stratum> strata;
  for (std::size_t r = 0; r < data.rows; ++r) {
    bool present = true;
    const auto code = [&](Node v) {
      present = present && data.columns[v].codes[r] < data.columns[v].levels.size();
      return data.columns[v].codes[r];
    };
    std::vector<Level> key;
    for (const Node v : given) key.push_back(code(v));
    const std::pair cell{code(x), code(y)};
    if (present) ++strata[key][cell];
  }
  std::multiset<Stratum> table;
  for (const auto& [key, stratum] : strata) table.insert(stratum);
  return table;
}

std::multiset<Stratum> strata_of(const ContingencyTable& table) {
  std::multiset<Stratum> strata;
  auto part = table.parts().begin();
  table.for_each_stratum([&](auto cells) {
    Stratum stratum;
    std::map<Level, std::uint32_t> by_y;
    for (const auto& cell : cells) {
      stratum[{cell.x, cell.y}] = cell.count;
      by_y[cell.y] += cell.count;
    }
    std::multiset<std::uint32_t> totals;
    std::multiset<std::uint32_t> parts;
    for (const auto& [y, total] : by_y) totals.insert(total);
    for (; part != table.parts().end() && part->stratum == cells[0].stratum; ++part)
      parts.insert(part->count);
    EXPECT_EQ(parts, totals);
    strata.insert(stratum);
  });
  return strata;
}

TEST(Counting, EveryMethodAndTargetMatchesADirectCount) {
  Random random(1);
  for (const std::size_t rows : {1, 63, 700, 17000}) {
    Dataset data = uniform_categories({2, 3, 5, 1, 4, 7}, rows, random);
    if (rows != 63) punch_holes(data, std::array{1, 4}, 0.1, random);
    std::vector<Node> nodes = all_nodes(6);
    for (std::size_t size = 0; size < 4; ++size) {
      random.shuffle(nodes);
      const Nodes given = Nodes(nodes).subspan(1, size);
      const Nodes ys = Nodes(nodes).subspan(1 + size);
      std::vector<std::multiset<Stratum>> expected;
      for (const Node y : ys) expected.push_back(count_directly(data, nodes[0], y, given));
      on_every_target([&] {
        for (const auto method :
             {Counting::cheapest, Counting::bitmaps, Counting::rows, Counting::sorting}) {
          std::vector<std::multiset<Stratum>> found(ys.size());
          Tabulator(data, {}, method)
              .cross(nodes[0], given, ys,
                     [&](std::size_t i, const auto& table) { found[i] = strata_of(table); });
          EXPECT_EQ(found, expected) << rows << " rows, method " << static_cast<int>(method);
        }
      });
    }
  }
}

TEST(Counting, LargeStrataAreDistinctStrataOfTheTable) {
  Random random(4);
  Dataset data = uniform_categories({3, 4, 3, 5, 2}, 17000, random);
  punch_holes(data, std::array{1, 3}, 0.1, random);
  const std::array given = {1, 2};
  const std::array ys = {3, 4};
  on_every_target([&] {
    std::array expected = {count_directly(data, 0, 3, given), count_directly(data, 0, 4, given)};
    std::array visits = {0, 0};
    Tabulator(data, {}).cross_large_strata(0, given, ys, [&](std::size_t i, const auto& table) {
      for (const Stratum& stratum : strata_of(table)) EXPECT_EQ(expected[i].erase(stratum), 1U);
      ++visits[i];
      return i == 0;
    });
    EXPECT_EQ(visits[0], 1);
    EXPECT_GT(visits[1], 1);
  });
}

TEST(Counting, HandlesTwoVariablesWithVeryManyLevels) {
  Random random(5);
  const Dataset data = uniform_categories({60000, 60000, 2}, 3000, random);
  std::multiset<Stratum> found;
  Tabulator(data, {}).cross(0, std::array{2}, std::array{1},
                            [&](std::size_t, const auto& table) { found = strata_of(table); });
  EXPECT_EQ(found, count_directly(data, 0, 1, std::array{2}));
}

TEST(Counting, HandlesMoreCellsThanMemoryCouldHold) {
  Random random(2);
  const Dataset data = uniform_categories(std::vector<std::size_t>(20, 20), 500, random);
  const NodeSet given = subtract(all_nodes(20), std::array{0, 1});
  std::multiset<Stratum> found;
  Tabulator(data, {}).cross(0, given, std::array{1},
                            [&](std::size_t, const auto& table) { found = strata_of(table); });
  EXPECT_EQ(found, count_directly(data, 0, 1, given));
}

TEST(Correlations, EveryTargetMatchesTheDefinitionAtAnyScale) {
  constexpr std::size_t kRows = 1100;
  Random random(3);
  std::vector<std::vector<double>> plain(70, std::vector<double>(kRows));
  std::vector<std::vector<double>> scaled = plain;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    for (std::size_t r = 0; r < kRows; ++r) {
      plain[i][r] = random.normal() + (i > 0 ? plain[i - 1][r] / 2 : 0);
      scaled[i][r] = (plain[i][r] + 1000) * std::array{1.0, 1e200, 1e-200}[i % 3];
    }
    const double mean = std::accumulate(plain[i].begin(), plain[i].end(), 0.0) / kRows;
    for (double& value : plain[i]) value -= mean;
  }
  const auto product = [&](std::size_t i, std::size_t j) {
    return dot(plain[i].data(), plain[j].data(), kRows);
  };
  const std::vector<std::span<const double>> columns(scaled.begin(), scaled.end());
  on_every_target([&] {
    const Correlations found = correlations(columns, {});
    EXPECT_NEAR(found.deviations[0], std::sqrt(product(0, 0) / (kRows - 1)), 1e-10);
    for (std::size_t i = 0; i < plain.size(); i += 3) {
      for (std::size_t j = 0; j < plain.size(); ++j) {
        ASSERT_NEAR(found[i][j], product(i, j) / std::sqrt(product(i, i) * product(j, j)), 1e-10);
      }
    }
  });
}

}  // namespace
}  // namespace sepset
