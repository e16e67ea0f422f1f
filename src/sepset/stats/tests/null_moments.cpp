#include "sepset/stats/tests/null_moments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "sepset/base/random.hpp"

namespace sepset {
namespace {

// From this expected count on, a series in the cumulants is as good as the sum.
constexpr double kLargeCount = 12;
constexpr std::size_t kLargestSummedCount = 64;
constexpr double kNegligibleChance = 1e-7;

// Of one cell's term of G².
struct CellTerm {
  double mean;
  double slope;          // on the count
  double rest_variance;  // around that line
};

CellTerm term_by_series(double row, double column, double total, double mean, double variance) {
  const double third = variance * (total - 2 * row) * (total - 2 * column) / (total * (total - 2));
  const double ratio = variance / mean;
  return {ratio + (ratio * ratio / 2 - third / (3 * mean)) / mean,
          (third / variance - ratio) / mean, 2 * ratio * ratio};
}

CellTerm term_by_sum(double row, double column, double total, double mean, double variance) {
  static const auto kNLogN = [] {
    std::array<double, kLargestSummedCount + 1> table{};
    for (std::size_t n = 1; n < table.size(); ++n) table[n] = static_cast<double>(n) * std::log(n);
    return table;
  }();
  const double rest = total - row - column;
  const double log_mean = std::log(mean);
  const double most = std::min({row, column, static_cast<double>(kLargestSummedCount)});
  double mass = 0;
  double first = 0;
  double second = 0;
  double product = 0;
  double weight = 1;
  for (auto k = static_cast<std::size_t>(std::max(0.0, -rest)); weight > kNegligibleChance * mass;
       ++k) {
    const auto n = static_cast<double>(k);
    const double term = 2 * (kNLogN[k] - n * log_mean - (n - mean));
    mass += weight;
    first += weight * term;
    second += weight * term * term;
    product += weight * term * (n - mean);
    if (n >= most) break;
    weight *= (row - n) * (column - n) / ((n + 1) * (rest + n + 1));
  }
  first /= mass;
  const double slope = product / mass / variance;
  return {first, slope, std::max(second / mass - first * first - slope * slope * variance, 0.0)};
}

// Small strata have the same totals again and again.
CellTerm remembered_term(double row, double column, double total, double mean, double variance) {
  struct Entry {
    std::array<double, 3> totals;
    CellTerm term;
  };
  constexpr std::size_t kEntries = 8192;
  thread_local std::vector<Entry> entries(kEntries);
  const std::array totals = {row, column, total};
  Entry& entry =
      entries[mix(static_cast<std::uint64_t>((total * 1024 + row) * 1024 + column)) % kEntries];
  if (entry.totals != totals) entry = {totals, term_by_sum(row, column, total, mean, variance)};
  return entry.term;
}

// A total, and how many rows or columns have it.
struct Margin {
  double total;
  double count;
  double mean_slope = 0;
  double crossed_rests =
      0;  // its cells' deviations of the rest, each times the other margin's odds
};

void group_totals(std::span<std::uint32_t> totals, std::vector<Margin>& margins) {
  std::ranges::sort(totals);
  margins.clear();
  for (const std::uint32_t total : totals) {
    if (margins.empty() || margins.back().total != total) margins.push_back({1.0 * total, 0});
    ++margins.back().count;
  }
}

}  // namespace

NullMoments null_moments_of_g2(std::span<std::uint32_t> row_totals,
                               std::span<std::uint32_t> column_totals) {
  if (row_totals.size() < 2 || column_totals.size() < 2) return {};
  thread_local std::vector<Margin> rows;
  thread_local std::vector<Margin> columns;
  group_totals(row_totals, rows);
  group_totals(column_totals, columns);
  const double total = std::reduce(row_totals.begin(), row_totals.end(), 0.0);
  NullMoments moments;
  const auto odds = [](double share) { return share / (1 - share); };
  double squared_slopes = 0;
  double all_rests = 0;
  for (Margin& row : rows) {
    for (Margin& column : columns) {
      const double p = row.total / total;
      const double q = column.total / total;
      const double mean = total * p * q;
      const double variance = mean * (1 - p) * (1 - q) * total / (total - 1);
      const CellTerm term = (mean < kLargeCount ? remembered_term : term_by_series)(
          row.total, column.total, total, mean, variance);
      const double cells = row.count * column.count;
      moments.mean += cells * term.mean;
      // The counts of two cells correlate by the product of their rows' and their columns' factors.
      // The square of such a factor is 1 for one row, and the product of the odds for two.
      const double rest = std::sqrt(term.rest_variance);
      moments.variance +=
          cells * term.rest_variance * (1 - odds(p) * odds(p)) * (1 - odds(q) * odds(q));
      row.crossed_rests += column.count * rest * odds(q);
      column.crossed_rests += row.count * rest * odds(p);
      all_rests += cells * rest * odds(p) * odds(q);
      squared_slopes += cells * p * q * term.slope * term.slope;
      row.mean_slope += column.count * q * term.slope;
      column.mean_slope += row.count * p * term.slope;
    }
  }
  // What a row's or a column's slopes share adds only a constant, as the margins are fixed.
  double mean_slope = 0;
  for (const Margin& row : rows) mean_slope += row.count * row.total / total * row.mean_slope;
  squared_slopes += mean_slope * mean_slope;
  for (const auto* margins : {&rows, &columns}) {
    for (const Margin& m : *margins) {
      const double share = m.total / total;
      squared_slopes -= m.count * share * m.mean_slope * m.mean_slope;
      moments.variance +=
          m.count * (1 - odds(share) * odds(share)) * m.crossed_rests * m.crossed_rests;
    }
  }
  moments.variance +=
      all_rests * all_rests + std::max(squared_slopes, 0.0) * total * total / (total - 1);
  return moments;
}

}  // namespace sepset
