// The intervals of effects hold the truth as often as they say. bench/coverage.py has more kinds.
#include "sepset/effects/estimation.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "sepset/base/random.hpp"

namespace sepset {
namespace {

using StudyRow = std::array<double, 3>;  // X, Y and Z

// `draw` gets a normal number that five rows share. The interval must hold 0.5.
void expect_coverage(const EffectRecipe& recipe, bool grouped,
                     const std::function<StudyRow(Random&, double)>& draw) {
  constexpr int kSamples = 300;
  constexpr std::uint32_t kRows = 100;
  int covered = 0;
  for (int seed = 0; seed < kSamples; ++seed) {
    Random random(seed);
    Dataset data{Names({"X", "Y", "Z"}), {0, 1, 2}, kRows, std::vector<Column>(3), {}};
    double shared = 0;
    for (std::uint32_t r = 0; r < kRows; ++r) {
      if (r % 5 == 0 || !grouped) shared = random.normal();
      if (grouped) data.row_facts.group.push_back(r / 5);
      const StudyRow row = draw(random, shared);
      for (Node v = 0; v < 3; ++v) data.columns[v].values.push_back(row[v]);
    }
    const Interval found = estimate_effect(data, {"X", "Y"}, recipe).contrasts[0].difference;
    covered += found.lower <= 0.5 && 0.5 <= found.upper ? 1 : 0;
  }
  EXPECT_NEAR(covered, 0.95 * kSamples, 0.03 * kSamples);
}

TEST(EffectCoverage, CurvedBackDoor) {
  expect_coverage({EffectMethod::adjustment, {"Z"}}, false, [](Random& random, double z) {
    const double x = z * z + random.normal();
    return StudyRow{x, 0.5 * x + z * z + random.normal(), z};
  });
}

TEST(EffectCoverage, FrontDoor) {
  expect_coverage({EffectMethod::front_door, {}, {"Z"}}, false, [](Random& random, double hidden) {
    const double x = hidden + random.normal();
    const double z = x + random.normal();
    return StudyRow{x, 0.5 * z + hidden + random.normal(), z};
  });
}

TEST(EffectCoverage, WeakInstrument) {
  expect_coverage({EffectMethod::instrument, {}, {"Z"}}, false, [](Random& random, double hidden) {
    const double z = random.normal();
    const double x = 0.2 * z + hidden;
    return StudyRow{x, 0.5 * x + hidden + 0.3 * random.normal(), z};
  });
}

TEST(EffectCoverage, GroupsThatConfound) {
  expect_coverage({EffectMethod::adjustment, {"Z"}}, true, [](Random& random, double shared) {
    const double z = random.normal();
    const double x = z + shared + random.normal();
    return StudyRow{x, 0.5 * x + z + shared + random.normal(), z};
  });
}

}  // namespace
}  // namespace sepset
