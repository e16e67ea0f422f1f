#include "sepset/stats/scores/backoff_score.hpp"

#include "sepset/stats/scores/backoff_evidence.hpp"

namespace sepset {

namespace {

constexpr double kLargestDesignEffect = 1.2;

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
    gains[places[k]] = cache_.store(hash + mix(unknown[k]), backoff_evidence(table) - cost);
    if (present.empty()) flat_.remember(child, parents, unknown[k], table);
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
void BackoffScore::gains_above(double least, Node child, Nodes parents, Nodes candidates,
                               std::span<double> gains) const {
  if (parents.empty() || !backs_off_) return flat_.gains(child, parents, candidates, gains);
  std::vector<double> by_backoff(candidates.size());
  backoff_gains(child, parents, {}, candidates, by_backoff);
  flat_.gains(child, parents, candidates, gains);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    // What the parents gain by backing off is lost to the flat score.
    const Nodes present = candidates.subspan(i, 1);
    if (gains[i] > std::max(least, by_backoff[i]))
      gains[i] -= value(child, parents, present) - flat_.value(child, parents, present);
    gains[i] = std::max(gains[i], by_backoff[i]);
  }
}

}  // namespace sepset
