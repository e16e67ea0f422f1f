// Finds numbers that may mark missing values, such as -999, 9 after a scale of five points, or a
// blood pressure of 0.
//
// The one to three lowest or highest values of a column stand apart if each is round and repeats,
// if the gap to the rest is at least the span of the next five distinct values, and if rows as
// dense as those nearby would seldom leave such a gap. A true floor, which the other values crowd
// against, has no gap. The cost is one pass over the column.
#pragma once

#include <cstddef>
#include <vector>

#include "sepset/data/moments.hpp"

namespace sepset {

struct RepeatedValue {
  double value;
  std::size_t rows;
};

/// Of a column of numbers, or of numbered categories. Sorted by value.
std::vector<RepeatedValue> values_apart(const Column& column, const Moments& moments);

}  // namespace sepset
