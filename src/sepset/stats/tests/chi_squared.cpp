#include "sepset/stats/tests/chi_squared.hpp"

#include "sepset/base/random.hpp"
#include "sepset/stats/common/distributions.hpp"

namespace sepset {
namespace {

// n ln n is summed in fixed point, so that the order of the cells cannot change a statistic.
constexpr double kFixedPoint = 0x1p28;

// Below this, every table with the same margins has the same G², so it tells nothing.
constexpr double kLeastVariation = 1e-6;
// Sparse strata raise G² by at most this factor: 4 ln 2, in a stratum of two rows.
constexpr double kMostInflation = 2.8;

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

ChiSquaredTest::Tally ChiSquaredTest::tally(const ContingencyTable& table, std::size_t y_levels,
                                            bool needs_moments) const {
  thread_local std::vector<std::uint32_t> space;
  thread_local std::vector<std::uint32_t> margins;  // of the rows, then of the columns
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
    margins.clear();
    for_each_table_row(cells, [&](Cells row, std::uint32_t row_total) {
      ++height;
      tally.sums[1] += n_log_n(row_total);
      if (needs_moments) margins.push_back(row_total);
      if (!is_pearson()) return;
      for (const auto& cell : row) {
        pearson += static_cast<double>(cell.count) * cell.count / row_total / column_totals[cell.y];
      }
    });
    if (needs_moments) {
      for (std::size_t j = 0; j < width; ++j) margins.push_back(column_totals[columns[j]]);
      const NullMoments null =
          null_moments_of_g2(std::span(margins).first(height), std::span(margins).last(width));
      tally.null.mean += null.mean;
      tally.null.variance += null.variance;
    }
    for (std::size_t j = 0; j < width; ++j) {
      tally.sums[2] += n_log_n(std::exchange(column_totals[columns[j]], 0));
    }
    tally.sums[0] += of_cells;
    tally.sums[3] += n_log_n(total);
    tally.df += static_cast<double>((height - 1) * (width - 1));
    tally.rows += total;
    tally.pearson += total * (pearson - 1);
  });
  return tally;
}

double ChiSquaredTest::unadjusted_df(Node x, Node y, Nodes given) const {
  const auto levels = [&](Node v) { return static_cast<double>(tabulator_.levels(v)); };
  double df = levels(x) - 1;
  for (const Node v : given) df *= levels(v);
  if (const std::optional<Node> groups = tabulator_.groups()) df *= levels(*groups);
  return std::max(df * (levels(y) - 1), 0.0);
}

void ChiSquaredTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  const bool adjusted = variant_ == Variant::g2 || variant_ == Variant::corrected;
  const bool needs_moments = variant_ == Variant::corrected && !is_pearson();
  tabulator_.cross(x, given, ys, [&](std::size_t i, const ContingencyTable& table) {
    const Tally found = tally(table, tabulator_.levels(ys[i]), needs_moments);
    TestResult& result = results[i] = {
        .statistic = is_pearson() ? std::max(found.pearson, 0.0) * tabulator_.unit_worth()
                                  : g_squared(found.sums),
        .df = adjusted ? found.df : unadjusted_df(x, ys[i], given),
        .testable = found.df > 0 || variant_ == Variant::mi,
        .rows = static_cast<std::size_t>(
            std::llround(static_cast<double>(found.rows) * tabulator_.unit_worth()))};
    const double effect = is_discounted() ? tabulator_.effects().of(x, ys[i]) : 1;
    if (needs_moments) {
      const double df = found.null.variance / 2;
      result.testable = df > kLeastVariation;
      if (result.testable)
        result.log_p = log_chi_squared_tail((result.statistic - found.null.mean + df) / effect, df);
    } else if (result.testable && result.df > 0) {
      result.log_p = log_chi_squared_tail(result.statistic / effect, result.df);
    }
    if (!keeps_sums() || found.rows < tabulator_.rows()) return;
    const auto keys = keys_of_sums(x, ys[i], given);
    for (std::size_t k = 0; k < keys.size(); ++k) sums_.store(keys[k], found.sums[k]);
  });
}

// G² is what y and the set say about x, less what the set alone says. Where the first is not known,
// y and a part of the set say no more than that. The same holds with x and y exchanged.
double ChiSquaredTest::known_g_squared(Node x, Node y, Nodes given) const {
  const std::array<std::uint64_t, 4> keys = keys_of_sums(x, y, given);
  const std::optional<std::int64_t> of_given = sums_.find(keys[3]);
  double most = 0;
  for (const auto& [child, other] : {std::pair{x, y}, std::pair{y, x}}) {
    const std::optional<std::int64_t> with_child = sums_.find(keys[3] + mix(child));
    if (!of_given || !with_child) continue;
    const auto try_part = [&, child = child, other = other](std::uint64_t part) {
      const std::optional<std::int64_t> all = sums_.find(part + mix(other) + mix(child));
      const std::optional<std::int64_t> rest = all ? sums_.find(part + mix(other)) : std::nullopt;
      if (rest) most = std::max(most, g_squared({*all, *with_child, *rest, *of_given}));
      return rest.has_value();
    };
    if (try_part(keys[3])) break;
    for (const Node v : given) try_part(keys[3] - mix(v));
    if (given.size() > 1) try_part(keys_of_sums(x, y, {})[3]);
  }
  return most;
}

// Adjusting the degrees of freedom only lowers them, and with them the p-value.
std::vector<Node> ChiSquaredTest::decide(Node x, Nodes given, Nodes ys, double log_alpha) const {
  if (!keeps_sums()) return IndependenceTest::decide(x, given, ys, log_alpha);
  const auto proves_dependence = [&](Node y, double least_g_squared) {
    const double df = unadjusted_df(x, y, given);
    const double statistic =
        least_g_squared / (variant_ == Variant::corrected ? kMostInflation : 1);
    return df > 0 && statistic > 0 && std::isfinite(df) &&
           log_chi_squared_tail(statistic, df) <= log_alpha;
  };
  std::vector<Node> open(ys.begin(), ys.end());
  std::erase_if(open, [&](Node y) { return proves_dependence(y, known_g_squared(x, y, given)); });
  std::vector<double> so_far(open.size());
  tabulator_.cross_large_strata(x, given, open, [&](std::size_t i, const ContingencyTable& table) {
    so_far[i] += g_squared(tally(table, tabulator_.levels(open[i]), false).sums);
    if (proves_dependence(open[i], so_far[i])) so_far[i] = INFINITY;
    return so_far[i] == INFINITY;
  });
  for (std::size_t i = 0; i < open.size(); ++i) open[i] = so_far[i] == INFINITY ? kNoNode : open[i];
  std::erase(open, kNoNode);
  return open.empty() ? open : IndependenceTest::decide(x, given, open, log_alpha);
}

}  // namespace sepset
