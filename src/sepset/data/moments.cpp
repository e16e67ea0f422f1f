#include "sepset/data/moments.hpp"

#include "sepset/base/long_vectors.hpp"

namespace sepset {

// Neighbouring rows often agree, so they go to different counters that need not wait on each other.
std::vector<std::size_t> count_codes(std::span<const Level> codes, std::size_t levels) {
  constexpr std::size_t kLanes = 4;
  std::vector<std::size_t> lanes(kLanes * (levels + 1));
  std::size_t row = 0;
  for (; row + kLanes <= codes.size(); row += kLanes) {
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < kLanes; ++lane) ++lanes[kLanes * codes[row + lane] + lane];
  }
  for (const Level code : codes.subspan(row)) ++lanes[kLanes * code];
  std::vector<std::size_t> counts(levels + 1);
  for (std::size_t i = 0; i < lanes.size(); ++i) counts[i / kLanes] += lanes[i];
  return counts;
}

std::vector<Moments> column_moments(const Dataset& data, const Context& context) {
  std::vector<Moments> moments(data.columns.size());
  context.parallel_for(moments.size(), [&](std::size_t v, int) {
    const Column& column = data.columns[v];
    if (column.is_categorical()) {
      moments[v].counts = count_codes(column.codes, column.levels.size());
    } else if (const Shape shape = shape_of(column.values); shape.deviation > 0) {
      moments[v] = {{}, shape.mean, shape.deviation};
    }
  });
  return moments;
}

}  // namespace sepset
