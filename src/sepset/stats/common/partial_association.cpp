#include "sepset/stats/common/partial_association.hpp"

#include <map>

#include "sepset/stats/common/partial_regression.hpp"

namespace sepset {
namespace {

// From the partial covariances of a pair. Their inverse, which is a block of the whole inverse, has
// the same canonical correlations, and the other sign.
PartialAssociation association_in_block(const Matrix& matrix, std::span<const std::size_t> a,
                                        std::span<const std::size_t> b, double rows, double sign) {
  if (a.size() == 1 && b.size() == 1) {
    const double variances = matrix[a[0]][a[0]] * matrix[b[0]][b[0]];
    if (!(variances > 0)) return {};
    const double r = sign * matrix[a[0]][b[0]] / std::sqrt(variances);
    return {std::clamp(r, -1.0, 1.0), true};
  }
  const auto block = [&](std::span<const std::size_t> places) {
    Cholesky factor;
    factor.factor(places.size(),
                  [&](std::size_t i, std::size_t j) { return matrix[places[i]][places[j]]; });
    return factor;
  };
  const Cholesky first = block(a);
  const Cholesky second = block(b);
  Matrix cross(b.size(), a.size());
  for (std::size_t j = 0; j < b.size(); ++j) {
    for (std::size_t i = 0; i < a.size(); ++i) cross[j][i] = matrix[a[i]][b[j]];
    first.whiten(cross[j]);
  }
  double squares = -static_cast<double>(first.rank() * second.rank()) / rows;
  std::vector<double> column(b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) column[j] = cross[j][i];
    second.whiten(column.data());
    squares += dot(column.data(), column.data(), column.size());
  }
  return {std::sqrt(std::max(squares, 0.0) /
                    static_cast<double>(std::min(first.rank(), second.rank())))};
}

}  // namespace

std::vector<PartialAssociation> partial_associations(
    const Correlations& correlations, const std::function<std::vector<Node>(Node)>& columns_of,
    Nodes set, std::span<const Pair> pairs) {
  std::vector<Node> columns;
  std::map<Node, std::vector<std::size_t>> places;
  for (const Node v : set) {
    for (const Node column : columns_of(v)) {
      places[v].push_back(columns.size());
      columns.push_back(column);
    }
  }
  Cholesky factor;
  factor.factor(columns.size(),
                [&](std::size_t i, std::size_t j) { return correlations[columns[i]][columns[j]]; });
  const auto rows = static_cast<double>(correlations.rows);
  // Nested or equal labels have no inverse.
  if (!factor.full_rank() && pairs.size() == 1) {
    const auto [a, b] = pairs[0];
    std::vector<Node> given;
    for (const Node v : set) {
      if (v != a && v != b) std::ranges::copy(columns_of(v), std::back_inserter(given));
    }
    PartialRegression regression;
    regression.fit(correlations, std::move(given));
    Matrix left;
    regression.partial(columns, left);
    return {association_in_block(left, places[a], places[b], rows, 1)};
  }
  Matrix inverse;
  factor.invert(inverse);
  std::vector<PartialAssociation> result;
  for (const auto& [a, b] : pairs)
    result.push_back(association_in_block(inverse, places[a], places[b], rows, -1));
  return result;
}

PartialAssociation partial_association(const Tabulator& tabulator, Pair pair, Nodes given,
                                       bool with_sign) {
  double rows = 0;
  double pearson = 0;
  double df = 0;
  std::array<double, 3> scatter{};  // of x with x, x with y and y with y, about the strata's means
  std::vector<double> of_x(tabulator.levels(pair.first));
  std::vector<double> of_y(tabulator.levels(pair.second));
  const auto add_stratum = [&](std::span<const ContingencyTable::Cell> cells) {
    double total = 0;
    std::array<double, 2> sums{};
    std::array<double, 2> levels{};
    for (const auto& [x, y, count, stratum] : cells) {
      levels[0] += of_x[x] == 0 ? 1 : 0;
      levels[1] += of_y[y] == 0 ? 1 : 0;
      of_x[x] += count;
      of_y[y] += count;
      total += count;
      sums[0] += 1.0 * count * x;
      sums[1] += 1.0 * count * y;
    }
    for (const auto& [x, y, count, stratum] : cells) {
      const double dx = x - sums[0] / total;
      const double dy = y - sums[1] / total;
      scatter[0] += count * dx * dx;
      scatter[1] += count * dx * dy;
      scatter[2] += count * dy * dy;
      pearson += total * count * count / of_x[x] / of_y[y];
    }
    for (const auto& cell : cells) of_x[cell.x] = of_y[cell.y] = 0;
    pearson -= total;
    rows += total;
    df += (levels[0] - 1) * (levels[1] - 1);
  };
  tabulator.cross(
      pair.first, given, Nodes(&pair.second, 1),
      [&](std::size_t, const ContingencyTable& table) { table.for_each_stratum(add_stratum); });
  if (with_sign) return {scatter[1] / std::sqrt(scatter[0] * scatter[2]), true};
  const auto most = static_cast<double>(std::min(of_x.size(), of_y.size()) - 1);
  return {std::sqrt(std::max(pearson - df / tabulator.unit_worth(), 0.0) / rows / most)};
}

}  // namespace sepset
