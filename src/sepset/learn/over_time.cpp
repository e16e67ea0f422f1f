#include "sepset/learn/over_time.hpp"

#include "sepset/equivalence/essential.hpp"

namespace sepset {

void repeat_over_time(const TimeSlices& slices, Learned& learned) {
  if (slices.empty() || !learned.member) return;
  learned.time = slices;
  Diagram& diagram = learned.diagram;
  diagram.graph = slices.repeated(diagram.graph);
  diagram.attributes["lags"] = std::to_string(slices.lags());
  if (std::ranges::count(learned.options.skip, Stage::orient) > 0) return;
  const Graph timeless = essential_of(slices.repeated(*learned.member), learned.options.family);
  for (const Edge& edge : diagram.graph.edges()) {
    const auto [a, b] = slices.latest(edge.from, edge.to);
    if (diagram.attribute({a, b, edge.ends}, "assumed") != nullptr) {
      diagram.edge_attributes[edge]["assumed"] = "";
      diagram.edge_attributes[edge].erase("learned");
    }
    const Ends own = timeless.ends(edge.from, edge.to).value_or(edge.ends);
    if (own != edge.ends) diagram.edge_attributes[edge]["learned"] = symbol(own);
  }
}

}  // namespace sepset
