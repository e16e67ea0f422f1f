#include "sepset/stats/common/embedding.hpp"

#include <cmath>

#include "sepset/data/moments.hpp"

namespace sepset {

std::vector<Node> levels_by_count(const Column& column) {
  const std::vector<std::size_t> counts = count_codes(column.codes, column.levels.size());
  std::vector<Node> levels = all_nodes(static_cast<Node>(column.levels.size()));
  std::ranges::stable_sort(levels, [&](Node a, Node b) { return counts[a] > counts[b]; });
  return levels;
}

std::vector<std::vector<double>> embed(const Column& column) {
  if (!column.is_categorical()) return {column.values};
  const std::size_t levels = column.levels.size();
  if (levels < 2) return {};
  const std::vector<Node> by_count = levels == 2 ? all_nodes(2) : levels_by_count(column);
  std::vector<std::size_t> place(levels);  // 0 for the commonest
  for (std::size_t i = 0; i < levels; ++i) place[by_count[i]] = std::min(i, kMostIndicators);
  std::vector<std::vector<double>> indicators(std::min(levels - 1, kMostIndicators),
                                              std::vector<double>(column.codes.size()));
  for (std::size_t r = 0; r < column.codes.size(); ++r) {
    const Level code = column.codes[r];
    if (code == levels) {
      for (auto& indicator : indicators) indicator[r] = NAN;
    } else if (place[code] > 0) {
      indicators[place[code] - 1][r] = 1;
    }
  }
  return indicators;
}

}  // namespace sepset
