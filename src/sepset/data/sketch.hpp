// What the searches for duplicate and collinear columns share. Both work on a small random sketch
// of each column, made in one pass, and confirm what they find on the rows themselves.
#pragma once

#include <vector>

#include "sepset/base/random.hpp"

namespace sepset::sketch {

using Numbers = std::vector<double>;

/// With fewer rows than this to spare, columns agree by chance.
inline constexpr std::size_t kSpareRows = 5;

inline Numbers random_weights(std::size_t count) {
  Random random(1);
  Numbers weights(count);
  for (double& weight : weights) weight = random.uniform(0.5, 1.5) * (random.chance(0.5) ? 1 : -1);
  return weights;
}

}  // namespace sepset::sketch
