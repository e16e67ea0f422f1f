// Filling tables of conditional probabilities, row after row. Both steps are linear in the table.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sepset/run/cancellation.hpp"

namespace sepset {

/// Calls visit(levels) for each choice of one level below each width. The last changes fastest.
template <class Visit>
void for_each_combination(const std::vector<std::size_t>& widths, Visit&& visit) {
  std::vector<std::size_t> levels(widths.size());
  while (true) {
    throw_if_cancelled();
    visit(levels);
    std::size_t i = widths.size();
    for (; i > 0 && ++levels[i - 1] == widths[i - 1]; --i) levels[i - 1] = 0;
    if (i == 0) return;
  }
}

/// Turns the logarithms of weights into probabilities, and gives the logarithm of the weights' sum.
inline double normalise_logs(std::span<double> row) {
  const double largest = *std::max_element(row.begin(), row.end());
  double sum = 0;
  for (double& p : row) sum += p = std::exp(p - largest);
  for (double& p : row) p /= sum;
  return largest + std::log(sum);
}

}  // namespace sepset
