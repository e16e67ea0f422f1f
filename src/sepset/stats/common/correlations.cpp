#include "sepset/stats/common/correlations.hpp"

#include <cmath>

#include "sepset/data/rows.hpp"
#include "sepset/kernels/kernels.hpp"

namespace sepset {
namespace {

constexpr std::size_t kTile = 64;        // two tiles of kPanelRows stay in the second cache
constexpr std::size_t kPanelRows = 520;  // not a power of two, which would crowd a few cache sets

// (value - centre) * scale is at most 2 in size, so that no square overflows or underflows.
struct Scaling {
  double centre = 0;
  double scale = 0;
};

Scaling scaling_of(std::span<const double> values) {
  if (values.empty()) return {};
  const double share = 1 / static_cast<double>(values.size());
  double mean = 0;
  double reach = 0;
  const double first = values[0];
#pragma omp simd reduction(+ : mean) reduction(max : reach)
  for (std::size_t r = 0; r < values.size(); ++r) {  // NOLINT(modernize-loop-convert)
    mean += (values[r] - first) * share;
    const double distance = std::abs(values[r] - first);
    reach = distance > reach ? distance : reach;
  }
  if (!std::isfinite(mean) || !std::isfinite(1 / reach)) return {};
  return {values[0] + mean, 1 / reach};
}

// Turns the lower triangle of covariances into correlations, and returns the deviations.
std::vector<double> normalize(Matrix& matrix, std::size_t count, const Context& context) {
  std::vector<double> deviations(count);
  std::vector<double> inverses(count);
  for (std::size_t i = 0; i < count; ++i) {
    deviations[i] = std::sqrt(matrix[i][i]);
    inverses[i] = deviations[i] > 0 ? 1 / deviations[i] : 0;
  }
  context.parallel_for((count + kTile - 1) / kTile, [&](std::size_t tile, int) {
    const std::size_t end = std::min(count, (tile + 1) * kTile);
    for (std::size_t j = 0; j < end; ++j) {
      for (std::size_t i = std::max(j, tile * kTile); i < end; ++i) {
        matrix[j][i] = matrix[i][j] = matrix[i][j] * inverses[i] * inverses[j];
      }
    }
  });
  return deviations;
}

}  // namespace

Correlations correlations(std::span<const std::span<const double>> columns,
                          const Context& context) {
  const std::size_t count = columns.size();
  if (count > kMostCorrelated) {
    fail(
        "the numbers, and the levels of the categories beside them, come to {} columns, and the "
        "limit is {}; choose some with --columns",
        count, kMostCorrelated);
  }
  const std::size_t size = (count + 3) / 4 * 4;
  Correlations result{Matrix(size, size), {}, 0};
  for (const auto& column : columns) result.rows = std::max(result.rows, column.size());
  std::vector<Scaling> scalings(count);
  context.parallel_for(count, [&](std::size_t i, int) { scalings[i] = scaling_of(columns[i]); });

  const std::size_t tiles = (size + kTile - 1) / kTile;
  std::vector<double> storage;
  for (std::size_t start = 0; start < result.rows; start += kPanelRows) {
    const std::size_t rows = std::min(kPanelRows, result.rows - start);
    const std::size_t length = kernels::padded(rows);
    storage.assign(size * length + kernels::kPadding, 0.0);
    double* panel = kernels::aligned(storage.data());
    context.parallel_for(tiles, [&](std::size_t tile, int) {
      for (std::size_t i = tile * kTile; i < std::min(count, (tile + 1) * kTile); ++i) {
        const double centre = scalings[i].centre;
        const double scale = scalings[i].scale;
        if (scale == 0) continue;
        const double* __restrict source = columns[i].data() + start;
        double* __restrict target = panel + i * length;
#pragma omp simd
        for (std::size_t r = 0; r < rows; ++r) target[r] = (source[r] - centre) * scale;
      }
    });
    context.parallel_for(tiles, [&](std::size_t task, int) {
      const std::size_t i = (tiles - 1 - task) * kTile;
      for (std::size_t j = 0; j <= i; j += kTile) {
        kernels::active()->add_dot_products(panel + i * length, std::min(kTile, size - i),
                                            panel + j * length, std::min(kTile, size - j), length,
                                            result.matrix[i] + j, size);
      }
    });
    context.progress("correlating rows", start, result.rows);
  }
  result.deviations = normalize(result.matrix, count, context);
  for (std::size_t i = 0; i < count; ++i) {
    if (scalings[i].scale == 0) continue;
    result.deviations[i] /= scalings[i].scale * std::sqrt(static_cast<double>(result.rows) - 1);
  }
  return result;
}

Correlations correlations(const Dataset& data, const Context& context) {
  if (data.columns.empty()) {
    const std::size_t count = data.size();
    Correlations result{Matrix(count, count), {}, data.rows};
    std::copy(data.covariance.begin(), data.covariance.end(), result.matrix[0]);
    result.deviations = normalize(result.matrix, count, context);
    return result;
  }
  std::vector<std::span<const double>> columns;
  columns.reserve(data.columns.size());
  for (const Column& column : data.columns) columns.emplace_back(column.values);
  return correlations(columns, context);
}

Correlations correlations_on_rows(std::span<const std::span<const double>> columns,
                                  std::span<const std::uint32_t> rows) {
  thread_local std::vector<double> values;
  values.resize(std::max(values.size(), columns.size() * rows.size()));
  std::vector<std::span<const double>> parts;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    double* part = values.data() + i * rows.size();
    for (std::size_t k = 0; k < rows.size(); ++k) part[k] = columns[i][rows[k]];
    parts.emplace_back(part, rows.size());
  }
  return correlations(parts, Context::serial());
}

Correlations correlations_on_shared_rows(const Dataset& data, Nodes nodes) {
  std::vector<std::span<const double>> columns;
  for (const Node v : nodes) columns.emplace_back(data.columns[v].values);
  return correlations_on_rows(columns, shared_rows(data, nodes));
}

}  // namespace sepset
