// Counts and moments of single columns, which the checks of a table share.
#pragma once

#include <span>

#include "sepset/data/dataset.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

/// The rows of each level, and last the missing ones.
std::vector<std::size_t> count_codes(std::span<const Level> codes, std::size_t levels);

struct Moments {
  std::vector<std::size_t> counts;  ///< Of categories, as `count_codes` gives them.
  /// Of numbers that vary, over the rows that have one. Otherwise 0.
  double mean = 0;
  double deviation = 0;
};

/// By node.
std::vector<Moments> column_moments(const Dataset& data, const Context& context = {});

}  // namespace sepset
