#include "sepset/stats/scores/backoff_score.hpp"

#include <array>
#include <cmath>

namespace sepset {

namespace {

constexpr std::array kBackoffConcentrations = {256.0, 64.0, 16.0, 4.0, 1.0};
constexpr double kLeastScoreStatistic = 3;  // in standard deviations
constexpr double kLargestDesignEffect = 1.2;

// A count of two or more, and the share on which its prior is centred.
struct Repeat {
  std::uint32_t count;
  double share;
};

// Σ_{i < count} ln(1 + i / (a share)) over the repeats.
double log_rising_ratio(std::span<const Repeat> repeats, double concentration) {
  constexpr std::uint32_t kMultiplied = 8;  // Stirling's series is exact to 1e-5 from here
  const auto stirling = [](double x) { return (x - 0.5) * std::log(x) - x + 1 / (12 * x); };
  double sum = 0;
  double product = 1;
  for (const auto& [count, share] : repeats) {
    const double prior = concentration * share;
    const double inverse = 1 / prior;
    for (std::uint32_t i = 1; i < std::min(count, kMultiplied); ++i) product *= 1 + i * inverse;
    if (count > kMultiplied) {
      sum += stirling(prior + count) - stirling(prior + kMultiplied) -
             (count - kMultiplied) * std::log(prior);
    }
    if (product > 1e200) sum += std::log(std::exchange(product, 1));
  }
  return sum + std::log(product);
}

// The table has the child as x, the new parent as y, and the other parents as its strata.
double backoff_evidence(const ContingencyTable& table, std::size_t y_levels) {
  thread_local std::vector<Repeat> cells;
  thread_local std::vector<Repeat> parts;
  thread_local std::vector<std::uint32_t> totals;
  cells.clear();
  parts.clear();
  totals.assign(y_levels, 0);
  double slope = 0;  // of the evidence in 1 / a, at no effect
  double variance = 0;
  table.for_each_stratum([&](std::span<const ContingencyTable::Cell> stratum) {
    if (stratum.front().x == stratum.back().x) return;
    double rows = 0;
    for (const auto& cell : stratum) {
      rows += cell.count;
      totals[cell.y] += cell.count;
    }
    double repeated_levels = 0;
    double repeated_rows = 0;
    for (std::size_t first = 0, end = 0; first < stratum.size(); first = end) {
      double count = 0;
      for (; end < stratum.size() && stratum[end].x == stratum[first].x; ++end)
        count += stratum[end].count;
      if (count < 2) continue;
      ++repeated_levels;
      repeated_rows += count;
      const double share = (count - 1) / (rows - 1);
      for (const auto& cell : stratum.subspan(first, end - first)) {
        if (cell.count < 2) continue;
        cells.push_back({cell.count, share});
        slope += 0.5 * cell.count * (cell.count - 1) / share;
      }
    }
    // A level with one row can have no pair, so only the others' share of the pairs is expected.
    const double expected = repeated_rows / rows;
    double pairs = 0;
    for (const auto& cell : stratum) {
      const std::uint32_t count = std::exchange(totals[cell.y], 0);
      if (count < 2 || expected == 0) continue;
      parts.push_back({count, 1 / expected});
      pairs += 0.5 * count * (count - 1);
    }
    slope -= expected * pairs;
    variance +=
        std::max(repeated_levels - expected, 0.0) * pairs * (1 - 2 * pairs / (rows * (rows - 1)));
  });
  if (slope <= kLeastScoreStatistic * std::sqrt(variance) + 1e-6) return 0;
  double best = 0;
  for (const double concentration : kBackoffConcentrations) {
    const double evidence =
        log_rising_ratio(cells, concentration) - log_rising_ratio(parts, concentration);
    if (evidence < best) break;  // it has one peak
    best = evidence;
  }
  // Single precision hides the rounding that the order of the cells causes.
  return static_cast<float>(best);
}

}  // namespace

BackoffScore::BackoffScore(const Dataset& data, const Tabulator& tabulator, double penalty,
                           const Context& context)
    : tabulator_(tabulator),
      backs_off_(!tabulator.is_weighted() && tabulator.effects().largest() < kLargestDesignEffect),
      flat_(data, tabulator, penalty, context),
      cache_(std::size_t{2048} * data.size()) {}

void BackoffScore::backoff_gains(Node child, Nodes parents, Nodes present, Nodes candidates,
                                 std::span<double> gains) const {
  const std::uint64_t hash = mix(parent_set_hash(child, parents) + rows_hash(present));
  std::vector<Node> unknown;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (const std::optional<double> known = cache_.find(hash + mix(candidates[i]))) {
      gains[i] = *known;
    } else {
      unknown.push_back(candidates[i]);
      places.push_back(i);
    }
  }
  if (unknown.empty()) return;
  std::vector<Node> strata(parents.begin(), parents.end());
  for (const Node v : present) strata.push_back(tabulator_.presence_of(v));
  const double cost = 2 * flat_.parent_cost();
  tabulator_.cross(child, strata, unknown, [&](std::size_t k, const ContingencyTable& table) {
    gains[places[k]] = cache_.store(hash + mix(unknown[k]),
                                    backoff_evidence(table, tabulator_.levels(unknown[k])) - cost);
  });
}

// Backs off from the parent for which one step scores best.
double BackoffScore::value(Node child, Nodes parents, Nodes present) const {
  if (parents.size() < 2 || !backs_off_) return flat_.value(child, parents, present);
  const NodeSet filters =
      without(subtract(incomplete_among({present.begin(), present.end()}), parents), child);
  return cache_.get(parent_set_hash(child, parents) + rows_hash(filters), [&] {
    const NodeSet all(parents.begin(), parents.end());
    Node last = all[0];
    double last_gain = 0;
    double best = -INFINITY;
    for (const Node v : all) {
      const NodeSet others = without(all, v);
      double gain = 0;
      backoff_gains(child, others, filters, Nodes(&v, 1), {&gain, 1});
      const double reached = flat_.value(child, others, with(filters, v)) + gain;
      if (reached > best) std::tie(best, last, last_gain) = std::tuple(reached, v, gain);
    }
    return std::max(flat_.value(child, parents, filters),
                    value(child, without(all, last), with(filters, last)) + last_gain);
  });
}

// A gain may fall short of the difference of two values, as only the candidate is backed off from.
void BackoffScore::gains(Node child, Nodes parents, Nodes candidates,
                         std::span<double> gains) const {
  flat_.gains(child, parents, candidates, gains);
  if (parents.empty() || !backs_off_) return;
  std::vector<double> by_backoff(candidates.size());
  backoff_gains(child, parents, {}, candidates, by_backoff);
  const auto lead = [&](Nodes present) {
    return value(child, parents, present) - flat_.value(child, parents, present);
  };
  const double on_all_rows = lead({});
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const bool complete = observed_share(candidates[i]) == 1;
    gains[i] = std::max(gains[i] - (complete ? on_all_rows : lead(candidates.subspan(i, 1))),
                        by_backoff[i]);
  }
}

}  // namespace sepset
