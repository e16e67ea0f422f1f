#include "sepset/learn/evidence/resample.hpp"

#include "sepset/stats/common/correlations.hpp"

namespace sepset {
namespace {

Column drawn_numbers(const Column& column, std::span<const std::size_t> rows) {
  Column drawn;
  drawn.values.reserve(rows.size());
  for (const std::size_t r : rows) {
    drawn.values.push_back(column.values[r]);
    drawn.missing += std::isnan(column.values[r]) ? 1 : 0;
  }
  return drawn;
}

Column drawn_categories(const Column& column, std::span<const std::size_t> rows) {
  std::vector<std::size_t> counts(column.levels.size() + 1);
  for (const std::size_t r : rows) ++counts[column.codes[r]];
  Column drawn;
  drawn.kind = column.kind;
  drawn.missing = counts.back();
  std::vector<Level> new_code(counts.size());
  for (std::size_t level = 0; level < counts.size(); ++level) {
    new_code[level] = static_cast<Level>(drawn.levels.size());
    if (level < column.levels.size() && counts[level] > 0)
      drawn.levels.push_back(column.levels[level]);
  }
  drawn.codes.reserve(rows.size());
  for (const std::size_t r : rows) drawn.codes.push_back(new_code[column.codes[r]]);
  return drawn;
}

// The length of a vector of standard normals, by the gamma sampler of Marsaglia and Tsang (2000).
double draw_chi(std::size_t df, Random& random) {
  if (df == 1) return std::abs(random.normal());
  const double d = static_cast<double>(df) / 2 - 1.0 / 3;
  while (true) {
    const double z = random.normal();
    const double v = std::pow(1 + z / std::sqrt(9 * d), 3);
    if (v > 0 && std::log(random.uniform()) < z * z / 2 + d * (1 - v + std::log(v)))
      return std::sqrt(2 * d * v);
  }
}

// With L L' the given matrix and T Bartlett's triangle, this is (L T)(L T)' / (rows - 1).
std::vector<double> drawn_covariance(const Dataset& data, Random& random) {
  const std::size_t n = data.size();
  const std::size_t df = data.rows - 1;
  Matrix triangle(std::min(n, df), n);  // transposed
  for (std::size_t j = 0; j < triangle.rows(); ++j) {
    triangle[j][j] = draw_chi(df - j, random);
    for (std::size_t i = j + 1; i < n; ++i) triangle[j][i] = random.normal();
  }
  Correlations given = correlations(data, Context::serial());
  Cholesky factor;
  factor.factor(given.matrix);
  Matrix root(n, triangle.rows());
  for (std::size_t i = 0; i < n; ++i) {
    factor.whiten(given.matrix[i]);  // which makes it row i of L
    for (std::size_t j = 0; j < root.columns(); ++j)
      root[i][j] = given.deviations[i] * dot(given[i], triangle[j], n);
  }
  std::vector<double> covariance(n * n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j)
      covariance[i * n + j] = dot(root[i], root[j], root.columns()) / static_cast<double>(df);
  }
  return covariance;
}

}  // namespace

Dataset resample(const Dataset& data, Random& random) {
  Dataset drawn{data.names, data.file_order, data.rows, {}, {}};
  if (data.columns.empty()) {
    drawn.covariance = drawn_covariance(data, random);
    return drawn;
  }
  std::vector<std::size_t> rows(data.rows);
  for (std::size_t& row : rows) row = random.below(data.rows);
  for (const Column& column : data.columns) {
    drawn.columns.push_back(column.is_categorical() ? drawn_categories(column, rows)
                                                    : drawn_numbers(column, rows));
  }
  return drawn;
}

}  // namespace sepset
