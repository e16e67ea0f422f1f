// A score in the place of a test, for the stages and searches that need one. Two variables count as
// independent if neither gains as a further parent of the other. The p-value is then 1, and
// otherwise falls with the gain from a value that is below any usual level.
#pragma once

#include <algorithm>

#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class ScoreTest : public IndependenceTest {
 public:
  /// The score must outlive the test.
  explicit ScoreTest(const LocalScore& score) : score_(score) {}

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override {
    constexpr double kLogPAtNoGain = -50;
    const NodeSet parents = to_set({given.begin(), given.end()});
    for (std::size_t i = 0; i < ys.size(); ++i) {
      const double gain = std::max(score_.gain(x, parents, ys[i]), score_.gain(ys[i], parents, x));
      results[i] = {.statistic = gain,
                    .log_p = gain > 0 ? kLogPAtNoGain - gain : 0,
                    .testable = !std::isnan(gain)};
    }
  }

  const LocalScore& score_;
};

}  // namespace sepset
