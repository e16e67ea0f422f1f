#include "sepset/stats/chi_squared.hpp"

#include "sepset/stats/distributions.hpp"

namespace sepset {
namespace {

// n ln n is summed in fixed point, so that the order of the cells cannot change a statistic.
constexpr double kFixedPoint = 0x1p28;

std::int64_t fixed_n_log_n(double n) {
  return n == 0 ? 0 : std::llround(n * std::log(n) * kFixedPoint);
}

using Cells = std::span<const ContingencyTable::Cell>;

// Calls visit(cells, total) for each level of x in a stratum.
template <class Visit>
void for_each_table_row(Cells cells, Visit&& visit) {
  for (std::size_t start = 0, end = 0; start < cells.size(); start = end) {
    std::uint32_t total = 0;
    for (; end < cells.size() && cells[end].x == cells[start].x; ++end) total += cells[end].count;
    visit(cells.subspan(start, end - start), total);
  }
}

}  // namespace

ChiSquaredTest::ChiSquaredTest(const Tabulator& tabulator, Variant variant)
    : tabulator_(tabulator),
      variant_(variant),
      n_log_n_(std::min<std::size_t>(tabulator.rows() + 1, 1 << 14)) {
  for (std::size_t n = 0; n < n_log_n_.size(); ++n) n_log_n_[n] = fixed_n_log_n(n);
}

std::int64_t ChiSquaredTest::n_log_n(std::uint32_t n) const {
  return n < n_log_n_.size() ? n_log_n_[n] : fixed_n_log_n(n);
}

// Of a cell's count, which given its margins is hypergeometric. Sums outwards from the mode.
double ChiSquaredTest::mean_n_log_n(std::uint32_t row, std::uint32_t column,
                                    std::uint32_t total) const {
  constexpr double kNegligible = 1e-14;
  const double a = row;
  const double b = column;
  const double rest = total - a - b;
  const auto rise = [&](double k) { return (a - k) * (b - k) / ((k + 1) * (rest + k + 1)); };
  const auto mode = static_cast<std::uint32_t>((a + 1) * (b + 1) / (total + 2.0));
  double mass = 1;
  auto sum = static_cast<double>(n_log_n(mode));
  const auto add = [&](std::uint32_t k, double weight) {
    mass += weight;
    sum += weight * static_cast<double>(n_log_n(k));
  };
  double weight = 1;
  for (std::uint32_t k = mode; k < std::min(row, column) && weight > kNegligible; ++k)
    add(k + 1, weight *= rise(k));
  weight = 1;
  for (std::uint32_t k = mode; k > 0 && rest + k > 0 && weight > kNegligible; --k)
    add(k - 1, weight /= rise(k - 1));
  return sum / mass;
}

// The statistic, the rows and the adjusted degrees of freedom; for `corrected`, also E[G²].
TestResult ChiSquaredTest::evaluate(const ContingencyTable& table, std::size_t y_levels,
                                    double& mean) const {
  thread_local std::vector<std::uint32_t> space;
  space.assign(2 * y_levels + 1, 0);
  std::uint32_t* column_totals = space.data();
  std::uint32_t* columns = column_totals + y_levels;
  TestResult result;
  std::int64_t information = 0;
  double excess = 0;  // of the cells' n ln n over its mean
  table.for_each_stratum([&](Cells cells) {
    std::uint32_t total = 0;
    std::size_t width = 0;
    std::size_t height = 0;
    for (const auto& cell : cells) {
      columns[width] = cell.y;
      width += column_totals[cell.y] == 0 ? 1 : 0;
      column_totals[cell.y] += cell.count;
      total += cell.count;
      information += n_log_n(cell.count);
    }
    double pearson = 0;
    for_each_table_row(cells, [&](Cells row, std::uint32_t row_total) {
      ++height;
      information -= n_log_n(row_total);
      if (variant_ == Variant::corrected) {
        for (const auto& cell : row) excess += static_cast<double>(n_log_n(cell.count));
        for (std::size_t j = 0; j < width; ++j)
          excess -= mean_n_log_n(row_total, column_totals[columns[j]], total);
      }
      if (variant_ != Variant::x2) return;
      for (const auto& cell : row) {
        pearson += static_cast<double>(cell.count) * cell.count / row_total / column_totals[cell.y];
      }
    });
    for (std::size_t j = 0; j < width; ++j) {
      information -= n_log_n(std::exchange(column_totals[columns[j]], 0));
    }
    information += n_log_n(total);
    result.statistic += total * (pearson - 1);
    result.df += static_cast<double>((height - 1) * (width - 1));
    result.rows += total;
  });
  if (variant_ != Variant::x2)
    result.statistic = 2 * static_cast<double>(information) / kFixedPoint;
  mean = result.statistic - 2 * excess / kFixedPoint;
  result.statistic = std::max(result.statistic, 0.0);
  return result;
}

void ChiSquaredTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  const auto levels = [&](Node v) { return static_cast<double>(tabulator_.levels(v)); };
  double df_factor = levels(x) - 1;
  for (const Node v : given) df_factor *= levels(v);
  tabulator_.cross(x, given, ys, [&](std::size_t i, const ContingencyTable& table) {
    double mean = 0;
    TestResult& result = results[i] = evaluate(table, tabulator_.levels(ys[i]), mean);
    result.testable = result.df > 0 || variant_ == Variant::mi;
    if (variant_ == Variant::mi || variant_ == Variant::x2)
      result.df = std::max(df_factor * (levels(ys[i]) - 1), 0.0);
    if (result.testable && result.df > 0) {
      result.log_p = log_chi_squared_tail(
          result.statistic * (variant_ == Variant::corrected ? result.df / mean : 1), result.df);
    }
  });
}

}  // namespace sepset
