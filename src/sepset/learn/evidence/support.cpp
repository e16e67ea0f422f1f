#include "sepset/learn/evidence/support.hpp"

#include "sepset/base/words.hpp"

namespace sepset {

void Support::add(const Graph& graph) {
  ++replicates;
  for (const auto& [a, b, ends] : graph.edges())
    ++counts[pair_of(a, b)][a < b ? ends : ends.reversed()];
}

void Support::merge(const Support& other) {
  replicates += other.replicates;
  for (const auto& [pair, types] : other.counts) {
    for (const auto& [type, count] : types) counts[pair][type] += count;
  }
}

double Support::share(Node a, Node b) const {
  const auto entry = counts.find(pair_of(a, b));
  if (entry == counts.end()) return 0;
  std::size_t sum = 0;
  for (const auto& [type, count] : entry->second) sum += count;
  return static_cast<double>(sum) / static_cast<double>(replicates);
}

std::map<Ends, double> Support::type_shares(Node a, Node b) const {
  std::map<Ends, double> shares;
  const auto entry = counts.find(pair_of(a, b));
  if (entry == counts.end()) return shares;
  for (const auto& [type, count] : entry->second) {
    shares[a < b ? type : type.reversed()] =
        static_cast<double>(count) / static_cast<double>(replicates);
  }
  return shares;
}

std::optional<double> arrowhead_share(Ends ends, const std::map<Ends, double>& type_shares) {
  std::optional<double> rarest;
  for (const auto end : {&Ends::near, &Ends::far}) {
    if (ends.*end != Mark::head) continue;
    double sum = 0;
    for (const auto& [type, share] : type_shares) sum += type.*end == Mark::head ? share : 0;
    rarest = std::min(rarest.value_or(1), sum);
  }
  return rarest;
}

// Shares are sums of fractions, so exactly half may come out a little less.
bool is_stable(double share) { return share > 0.5 - 1e-9; }

void Stability::add(double share, std::optional<double> arrowhead, bool is_direction_given) {
  ++edges;
  stable_edges += is_stable(share) ? 1 : 0;
  if (!arrowhead || is_direction_given) return;
  ++directions;
  stable_directions += is_stable(*arrowhead) ? 1 : 0;
}

std::string Stability::describe() const {
  std::string text = fmt::format("{} of {}", stable_edges, counted(edges, "edge"));
  if (directions == 0) return text;
  return fmt::format("{}, and {} of {}", text, stable_directions,
                     counted(directions, "learned direction"));
}

}  // namespace sepset
