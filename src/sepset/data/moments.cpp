#include "sepset/data/moments.hpp"

#include <cmath>

#include "sepset/data/rows.hpp"

namespace sepset {
namespace {

Moments moments_of_complete(std::span<const double> values) {
  const auto n = static_cast<double>(values.size());
  const double* x = values.data();
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t row = 0; row < values.size(); ++row) sum += x[row];
  const double mean = sum / n;
  double squares = 0;
  double cubes = 0;
#pragma omp simd reduction(+ : squares, cubes)
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double d = x[row] - mean;
    squares += d * d;
    cubes += d * d * d;
  }
  const double deviation = std::sqrt(squares / n);
  const double skewness = cubes / squares / deviation;
  if (!std::isfinite(skewness)) return {};
  return {{}, mean, deviation, skewness};
}

}  // namespace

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
    } else if (is_constant(data, static_cast<Node>(v))) {
      return;
    } else if (column.missing == 0) {
      moments[v] = moments_of_complete(column.values);
    } else {
      std::vector<double> present = column.values;
      std::erase_if(present, [](double x) { return std::isnan(x); });
      moments[v] = moments_of_complete(present);
    }
  });
  return moments;
}

}  // namespace sepset
