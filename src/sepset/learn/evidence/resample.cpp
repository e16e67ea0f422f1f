#include "sepset/learn/evidence/resample.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/stats/common/correlations.hpp"

namespace sepset {
namespace {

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

// Adds a Wishart matrix with an identity scale, as T T' for Bartlett's triangle T.
void add_wishart(std::size_t df, Matrix& sum, Random& random) {
  const std::size_t n = sum.rows();
  Matrix triangle(n, std::min(n, df));
  for (std::size_t j = 0; j < triangle.columns(); ++j) {
    triangle[j][j] = draw_chi(df - j, random);
    for (std::size_t i = j + 1; i < n; ++i) triangle[i][j] = random.normal();
  }
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j)
      sum[i][j] += dot(triangle[i], triangle[j], triangle.columns());
  }
}

// Let A and B be the scatter of the drawn rows and of the others, for standard normal variables,
// and U U' = A + B. With L L' the given scatter, that of the drawn rows is L U⁻¹ A (L U⁻¹)'.
std::vector<double> drawn_covariance(const Dataset& data, std::size_t rows, Random& random) {
  const std::size_t n = data.size();
  Correlations given = correlations(data, Context::serial());
  Cholesky factor;
  factor.factor(given.matrix);
  std::vector<std::size_t> free;  // the variables that earlier ones do not determine
  for (std::size_t i = 0; i < n; ++i) {
    if (factor.pivot(i) > 0 && free.size() + 1 < data.rows) free.push_back(i);
  }
  const std::size_t rank = free.size();
  Matrix part(rank, rank);
  add_wishart(rows - 1, part, random);
  Matrix whole = part;
  add_wishart(data.rows - rows, whole, random);
  Cholesky of_whole;
  of_whole.factor(whole);
  Matrix share(rank, rank);  // U⁻¹ A U⁻¹'
  for (std::size_t i = 0; i < rank; ++i) of_whole.whiten(part[i]);
  for (std::size_t i = 0; i < rank; ++i) {
    for (std::size_t j = 0; j < rank; ++j) share[i][j] = part[j][i];
    of_whole.whiten(share[i]);
  }
  Matrix root(n, rank);  // L
  Matrix weighted(n, rank);
  for (std::size_t i = 0; i < n; ++i) {
    factor.whiten(given.matrix[i]);
    for (std::size_t j = 0; j < rank; ++j) root[i][j] = given.deviations[i] * given[i][free[j]];
    for (std::size_t j = 0; j < rank; ++j) weighted[i][j] = dot(root[i], share[j], rank);
  }
  const double scale = static_cast<double>(data.rows - 1) / static_cast<double>(rows - 1);
  std::vector<double> covariance(n * n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      covariance[i * n + j] = covariance[j * n + i] = scale * dot(weighted[i], root[j], rank);
  }
  return covariance;
}

std::size_t drawn_count(std::size_t all) {
  return static_cast<std::size_t>(std::ceil(kDrawnShare * static_cast<double>(all)));
}

// Rows that are drawn together: from the first up to the second.
using RowBlock = std::pair<std::uint32_t, std::uint32_t>;

// By regime. A block of a series has about the root of its rows, which outlasts most dependence and
// still leaves many blocks.
std::vector<std::vector<RowBlock>> blocks_of(const Dataset& data) {
  const RowFacts& facts = data.row_facts;
  const DrawnUnit unit = drawn_unit(facts);
  const auto length =
      static_cast<std::uint32_t>(unit == DrawnUnit::blocks ? std::sqrt(data.rows) : 1);
  std::vector<std::vector<RowBlock>> blocks(std::max<std::size_t>(facts.regimes.size(), 1));
  for (std::uint32_t first = 0, end = 1; first < data.rows; first = end++) {
    while (end < data.rows && (unit == DrawnUnit::groups || end - first < length) &&
           (facts.group.empty() || facts.group[end] == facts.group[first]))
      ++end;
    blocks[facts.regime.empty() ? 0 : facts.regime[first]].emplace_back(first, end);
  }
  return blocks;
}

// In rising order, by selection sampling (Knuth's Algorithm S).
std::vector<std::uint32_t> drawn_rows(const Dataset& data, Random& random) {
  std::vector<std::uint32_t> rows;
  for (const std::vector<RowBlock>& blocks : blocks_of(data)) {
    std::size_t wanted = drawn_count(blocks.size());
    for (std::size_t i = 0; wanted > 0; ++i) {
      if (random.below(blocks.size() - i) >= wanted) continue;
      --wanted;
      for (std::uint32_t r = blocks[i].first; r < blocks[i].second; ++r) rows.push_back(r);
    }
  }
  if (!data.row_facts.regime.empty()) std::ranges::sort(rows);
  return rows;
}

}  // namespace

DrawnUnit drawn_unit(const RowFacts& facts) {
  constexpr std::size_t kFewestDrawnGroups = 8;
  if (facts.groups() >= kFewestDrawnGroups) return DrawnUnit::groups;
  return facts.is_serial || facts.lags > 0 ? DrawnUnit::blocks : DrawnUnit::rows;
}

Dataset resample(const Dataset& data, Random& random) {
  if (!data.columns.empty()) return select_rows(data, drawn_rows(data, random));
  const std::size_t count = drawn_count(data.rows);
  return {data.names, data.file_order, count, {}, drawn_covariance(data, count, random)};
}

}  // namespace sepset
