#include "sepset/stats/tests/chi_squared.hpp"

#include "sepset/base/random.hpp"
#include "sepset/stats/common/distributions.hpp"

namespace sepset {
namespace {

// n ln n is summed in fixed point, so that the order of the cells cannot change a statistic.
constexpr double kFixedPoint = 0x1p28;

std::int64_t fixed_n_log_n(double n) {
  return n == 0 ? 0 : std::llround(n * std::log(n) * kFixedPoint);
}

double g_squared(const std::array<std::int64_t, 4>& sums) {
  return std::max(2 * static_cast<double>((sums[0] - sums[1]) - (sums[2] - sums[3])) / kFixedPoint,
                  0.0);
}

// Of the four sets of variables, in the order of their sums.
std::array<std::uint64_t, 4> keys_of_sums(Node x, Node y, Nodes given) {
  std::uint64_t key = mix(~std::uint64_t{0});
  for (const Node v : given) key += mix(v);
  return {key + mix(x) + mix(y), key + mix(x), key + mix(y), key};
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
      n_log_n_(std::min<std::size_t>(tabulator.rows() + 1, 1 << 14)),
      sums_(keeps_sums() ? 1024 * tabulator.variables() : 0) {
  for (std::size_t n = 0; n < n_log_n_.size(); ++n) n_log_n_[n] = fixed_n_log_n(n);
}

inline std::int64_t ChiSquaredTest::n_log_n(std::uint32_t n) const {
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

ChiSquaredTest::Tally ChiSquaredTest::tally(const ContingencyTable& table,
                                            std::size_t y_levels) const {
  thread_local std::vector<std::uint32_t> space;
  space.assign(2 * y_levels + 1, 0);
  std::uint32_t* column_totals = space.data();
  std::uint32_t* columns = column_totals + y_levels;
  Tally tally;
  table.for_each_stratum([&](Cells cells) {
    std::uint32_t total = 0;
    std::size_t width = 0;
    std::size_t height = 0;
    std::int64_t of_cells = 0;
    for (const auto& cell : cells) {
      columns[width] = cell.y;
      width += column_totals[cell.y] == 0 ? 1 : 0;
      column_totals[cell.y] += cell.count;
      total += cell.count;
      of_cells += n_log_n(cell.count);
    }
    double pearson = 0;
    double expected = 0;  // the mean of `of_cells`
    for_each_table_row(cells, [&](Cells row, std::uint32_t row_total) {
      ++height;
      tally.sums[1] += n_log_n(row_total);
      for (std::size_t j = 0; j < width && variant_ == Variant::corrected; ++j)
        expected += mean_n_log_n(row_total, column_totals[columns[j]], total);
      if (variant_ != Variant::x2) return;
      for (const auto& cell : row) {
        pearson += static_cast<double>(cell.count) * cell.count / row_total / column_totals[cell.y];
      }
    });
    for (std::size_t j = 0; j < width; ++j) {
      tally.sums[2] += n_log_n(std::exchange(column_totals[columns[j]], 0));
    }
    tally.sums[0] += of_cells;
    tally.sums[3] += n_log_n(total);
    tally.df += static_cast<double>((height - 1) * (width - 1));
    tally.rows += total;
    tally.pearson += total * (pearson - 1);
    tally.excess += 2 * (static_cast<double>(of_cells) - expected) / kFixedPoint;
  });
  return tally;
}

double ChiSquaredTest::unadjusted_df(Node x, Node y, Nodes given) const {
  const auto levels = [&](Node v) { return static_cast<double>(tabulator_.levels(v)); };
  double df = levels(x) - 1;
  for (const Node v : given) df *= levels(v);
  return std::max(df * (levels(y) - 1), 0.0);
}

void ChiSquaredTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  const bool adjusted = variant_ == Variant::g2 || variant_ == Variant::corrected;
  tabulator_.cross(x, given, ys, [&](std::size_t i, const ContingencyTable& table) {
    const Tally found = tally(table, tabulator_.levels(ys[i]));
    TestResult& result = results[i] = {
        .statistic = variant_ == Variant::x2 ? std::max(found.pearson, 0.0) : g_squared(found.sums),
        .df = adjusted ? found.df : unadjusted_df(x, ys[i], given),
        .testable = found.df > 0 || variant_ == Variant::mi,
        .rows = found.rows};
    if (result.testable && result.df > 0) {
      const double scale =
          variant_ == Variant::corrected ? result.df / (result.statistic - found.excess) : 1;
      result.log_p = log_chi_squared_tail(result.statistic * scale, result.df);
    }
    if (!keeps_sums() || found.rows < tabulator_.rows()) return;
    const auto keys = keys_of_sums(x, ys[i], given);
    for (std::size_t k = 0; k < keys.size(); ++k) sums_.store(keys[k], found.sums[k]);
  });
}

// Adjusting the degrees of freedom only lowers them, and with them the p-value.
std::vector<Node> ChiSquaredTest::decide(Node x, Nodes given, Nodes ys, double log_alpha) const {
  const auto is_known_dependent = [&](Node y) {
    const auto keys = keys_of_sums(x, y, given);
    Sums sums;
    for (std::size_t k = 0; k < keys.size(); ++k) {
      const std::optional<std::int64_t> sum = sums_.find(keys[k]);
      if (!sum) return false;
      sums[k] = *sum;
    }
    const double df = unadjusted_df(x, y, given);
    return df > 0 && std::isfinite(df) && log_chi_squared_tail(g_squared(sums), df) <= log_alpha;
  };
  std::vector<Node> open(ys.begin(), ys.end());
  if (keeps_sums()) std::erase_if(open, is_known_dependent);
  return open.empty() ? open : IndependenceTest::decide(x, given, open, log_alpha);
}

}  // namespace sepset
