#include "sepset/learn/edge_sizes.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/graph/time_slices.hpp"
#include "sepset/learn/held_fixed.hpp"

namespace sepset {

EdgeSizes edge_sizes(const Dataset& data, const StatisticalModel& model, const Graph& graph,
                     bool is_network, const Context& context) {
  const TimeSlices time(data.names, data.row_facts.lags);
  const std::vector<Edge> edges = time.distinct_edges(graph);
  std::vector<Pair> pairs;
  pairs.reserve(edges.size());
  for (const Edge& edge : edges) pairs.push_back(pair_of(edge.from, edge.to));
  std::vector<PartialAssociation> found(edges.size());
  constexpr Node kMostInverted = 3000;
  if (is_network && !model.holds_tables() && data.size() <= kMostInverted &&
      2 * std::size_t{1} * data.size() <= data.rows)
    found = model.associations(subtract(all_nodes(data.size()), constant_variables(data)), pairs);
  context.parallel_for(edges.size(), [&](std::size_t i, int) {
    if (std::isfinite(found[i].value)) return;
    const NodeSet set = with(with(held_fixed(graph, edges[i]), edges[i].from), edges[i].to);
    found[i] = model.associations(set, std::span(&pairs[i], 1))[0];
  });
  EdgeSizes sizes;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (std::isfinite(found[i].value)) sizes[pairs[i]] = found[i];
  }
  return sizes;
}

}  // namespace sepset
