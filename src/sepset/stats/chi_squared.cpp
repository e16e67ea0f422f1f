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

// The statistic, the rows and the adjusted degrees of freedom.
TestResult ChiSquaredTest::evaluate(const ContingencyTable& table, std::size_t y_levels) const {
  thread_local std::vector<std::uint32_t> space;
  space.assign(2 * y_levels + 1, 0);
  std::uint32_t* column_totals = space.data();
  std::uint32_t* columns = column_totals + y_levels;
  TestResult result;
  std::int64_t information = 0;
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
  result.statistic = std::max(result.statistic, 0.0);
  return result;
}

void ChiSquaredTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  const auto levels = [&](Node v) { return static_cast<double>(tabulator_.levels(v)); };
  double df_factor = levels(x) - 1;
  for (const Node v : given) df_factor *= levels(v);
  tabulator_.cross(x, given, ys, [&](std::size_t i, const ContingencyTable& table) {
    TestResult& result = results[i] = evaluate(table, tabulator_.levels(ys[i]));
    result.testable = result.df > 0 || variant_ == Variant::mi;
    if (variant_ != Variant::g2) result.df = std::max(df_factor * (levels(ys[i]) - 1), 0.0);
    if (result.testable && result.df > 0) {
      result.log_p = log_chi_squared_tail(result.statistic, result.df);
    }
  });
}

}  // namespace sepset
