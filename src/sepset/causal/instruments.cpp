#include "sepset/causal/instruments.hpp"

#include "sepset/causal/surgery.hpp"
#include "sepset/equivalence/separator.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {

std::vector<Instrument> find_instruments(const Graph& admg, Nodes usable, Node x, Node y) {
  require_disjoint(admg.names(), std::array{x}, std::array{y}, {});
  const Graph back_doors = without_arrows_from(admg, std::array{x});
  Reach reach(admg.size());
  const NodeSet allowed = without(subtract(usable, to_set(reach.from(admg, x, kToChildren))), y);
  const std::size_t step = admg.size() + admg.edge_count();

  std::vector<Instrument> found;
  std::size_t work = 0;
  for (const Node z : reach.from(back_doors, x, kAnyLink)) {
    if (!contains(allowed, z)) continue;
    if (work > kMostInstrumentWork) break;
    work += step;
    NodeSet given = without(intersect(ancestors(back_doors, to_set({y, z})), allowed), z);
    if (!separated(back_doors, y, z, given)) continue;
    given = trimmed(back_doors, {y, z, std::move(given)}).given;
    if (!separated(back_doors, z, x, given)) found.push_back({z, std::move(given)});
  }
  std::ranges::stable_sort(found, {}, [](const Instrument& one) { return one.given.size(); });
  return found;
}

}  // namespace sepset
