#include "sepset/stats/scores/backoff_evidence.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace sepset {
namespace {

constexpr std::array kBackoffConcentrations = {256.0, 64.0, 16.0, 4.0, 1.0};
constexpr double kLeastScoreStatistic = 3;  // in standard deviations

using ByConcentration = std::array<double, kBackoffConcentrations.size()>;

// A count of two or more, and one over the share on which its prior is centred.
struct Repeat {
  std::uint32_t count;
  double rarity;
};

// Σ_{i < count} ln(1 + i rarity / a) over the repeats.
ByConcentration log_rising_ratios(std::span<const Repeat> repeats) {
  constexpr std::uint32_t kMostMultiplied = 64;
  constexpr std::uint32_t kBeforeStirling = 8;  // whose series is exact to 1e-5 from here
  const auto stirling = [](double x) { return (x - 0.5) * std::log(x) - x + 1 / (12 * x); };
  ByConcentration sums{};
  ByConcentration products = {1, 1, 1, 1, 1};
  const auto take_logs = [&] {
#pragma GCC unroll 5
    for (std::size_t c = 0; c < sums.size(); ++c)
      sums[c] += std::log(std::exchange(products[c], 1));
  };
  for (const auto& [count, rarity] : repeats) {
    const std::uint32_t multiplied = count <= kMostMultiplied ? count : kBeforeStirling;
    for (std::uint32_t i = 1; i < multiplied; ++i) {
#pragma GCC unroll 5
      for (std::size_t c = 0; c < sums.size(); ++c)
        products[c] *= 1 + i * rarity / kBackoffConcentrations[c];
      if (products.back() > 1e280) take_logs();
    }
    for (std::size_t c = 0; c < sums.size() && multiplied < count; ++c) {
      const double prior = kBackoffConcentrations[c] / rarity;
      sums[c] += stirling(prior + count) - stirling(prior + multiplied) -
                 (count - multiplied) * std::log(prior);
    }
  }
  take_logs();
  return sums;
}

// Flags multiply in place of branches, which the few rows of a stratum would make unpredictable.
class BackoffTally {
 public:
  // The slope of the evidence in 1 / a, at no effect, against its standard deviation.
  bool passes_score_test(const ContingencyTable& table) {
    read_levels(table);
    double slope = 0;
    for (ChildLevel& level : levels()) {
      Stratum& stratum = strata_[level.stratum];
      const int repeats = (level.rows > 1) & (level.rows < stratum.rows);
      level.rarity = repeats * (stratum.rows - 1.0) / (level.rows - repeats);
      slope += level.rarity * static_cast<double>(level.pairs);
      stratum.repeated_levels += repeats;
      stratum.repeated_rows += repeats * level.rows;
    }
    for (const auto& part : table.parts()) strata_[part.stratum].pairs += pairs_among(part.count);
    double variance = 0;
    for (Stratum& stratum : strata_) {
      const double rows = stratum.rows;
      const auto pairs = static_cast<double>(stratum.pairs);
      stratum.expected = stratum.repeated_rows / (rows + (stratum.rows == 0));
      slope -= stratum.expected * pairs;
      variance += (stratum.repeated_levels - stratum.expected) * pairs *
                  (1 - 2 * pairs / (rows * (rows - 1) + (stratum.rows < 2)));
    }
    return slope > kLeastScoreStatistic * std::sqrt(std::max(variance, 0.0)) + 1e-6;
  }

  // After that test.
  ByConcentration evidence(const ContingencyTable& table) {
    repeats_.resize(std::max(repeats_.size(), table.cells().size() + 1));
    Repeat* end = repeats_.data();
    const auto add = [&](std::uint32_t count, double rarity) {
      *end = {count, rarity};
      end += (count > 1) & (rarity > 0);
    };
    for_each_cell(table, [&](std::size_t level, const ContingencyTable::Cell& cell) {
      add(cell.count, levels_[level].rarity);
    });
    ByConcentration result = log_rising_ratios({repeats_.data(), end});
    end = repeats_.data();
    for (const auto& part : table.parts()) add(part.count, strata_[part.stratum].expected);
    const ByConcentration of_parts = log_rising_ratios({repeats_.data(), end});
    for (std::size_t c = 0; c < result.size(); ++c) result[c] -= of_parts[c];
    return result;
  }

 private:
  // One level of the child in one stratum.
  struct ChildLevel {
    std::uint32_t stratum;
    std::uint32_t rows;
    std::int64_t pairs;  // of rows in the same cell
    double rarity;       // 0 if it has one row, or all of the stratum's
  };

  struct Stratum {
    std::uint32_t rows = 0;
    std::uint32_t repeated_levels = 0;
    std::uint32_t repeated_rows = 0;
    std::int64_t pairs = 0;  // of rows in the same part
    // A level with one row can have no pair, so only the others' share of the pairs is expected.
    double expected = 0;
  };

  static std::int64_t pairs_among(std::uint32_t rows) {
    return static_cast<std::int64_t>(std::uint64_t{rows} * (rows - 1) / 2);
  }

  // Calls visit(the number of its level, cell), and returns the number of levels.
  template <class Visit>
  static std::size_t for_each_cell(const ContingencyTable& table, const Visit& visit) {
    std::size_t count = 0;
    std::uint64_t last = UINT64_MAX;
    for (const auto& cell : table.cells()) {
      const std::uint64_t key = std::uint64_t{cell.stratum} << 16 | cell.x;
      count += key != std::exchange(last, key) ? 1 : 0;
      visit(count - 1, cell);
    }
    return count;
  }

  // Each level first gets the running totals at its last cell.
  void read_levels(const ContingencyTable& table) {
    levels_.resize(std::max(levels_.size(), table.cells().size()));
    strata_.assign(table.strata(), {});
    ChildLevel* const out = levels_.data();
    std::uint32_t rows = 0;
    std::int64_t pairs = 0;
    level_count_ = for_each_cell(table, [&](std::size_t level, const ContingencyTable::Cell& cell) {
      out[level].stratum = cell.stratum;
      out[level].rows = rows += cell.count;
      out[level].pairs = pairs += pairs_among(cell.count);
    });
    rows = pairs = 0;
    for (ChildLevel& level : levels()) {
      rows += level.rows -= rows;
      pairs += level.pairs -= pairs;
      strata_[level.stratum].rows += level.rows;
    }
  }

  std::span<ChildLevel> levels() { return std::span(levels_).first(level_count_); }

  std::vector<ChildLevel> levels_;
  std::size_t level_count_ = 0;
  std::vector<Stratum> strata_;
  std::vector<Repeat> repeats_;
};

}  // namespace

double backoff_evidence(const ContingencyTable& table) {
  thread_local BackoffTally tally;
  if (!tally.passes_score_test(table)) return 0;
  double best = 0;
  for (const double evidence : tally.evidence(table)) {
    if (evidence < best) break;  // only the first peak counts
    best = evidence;
  }
  // Single precision hides the rounding that the order of the cells causes.
  return static_cast<float>(best);
}

}  // namespace sepset
