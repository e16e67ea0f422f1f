#include "sepset/stats/common/embedding.hpp"

#include <cmath>

#include "sepset/data/moments.hpp"

namespace sepset {

std::vector<std::vector<double>> embed(const Column& column) {
  if (!column.is_categorical()) return {column.values};
  const std::size_t levels = column.levels.size();
  if (levels < 2) return {};
  const std::vector<std::size_t> counts = count_codes(column.codes, levels);
  std::vector<Node> by_count = all_nodes(static_cast<Node>(levels));
  std::stable_sort(by_count.begin(), by_count.end(),
                   [&](Node a, Node b) { return counts[a] > counts[b]; });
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
