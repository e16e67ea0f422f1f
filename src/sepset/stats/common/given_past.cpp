#include "sepset/stats/common/given_past.hpp"

#include "sepset/graph/time_slices.hpp"

namespace sepset {
namespace {

constexpr std::string_view kGivenThePast = ", given the past";

}  // namespace

NodeSet past_nodes(const Dataset& data, const Graph& graph) {
  const TimeSlices slices(data.names, data.row_facts.lags);
  if (slices.empty()) return {};
  NodeSet past = all_nodes(graph.size());
  std::erase_if(past,
                [&](Node v) { return !slices.is_past(data.names.at(graph.names()[v], "column")); });
  return past;
}

Model with_past_apart(Model model, Nodes past) {
  if (past.empty()) return model;
  std::vector<Edge> edges;
  for (const Edge& edge : model.graph.edges()) {
    const bool from_past = contains(past, edge.from);
    const bool to_past = contains(past, edge.to);
    if (from_past && to_past) continue;
    if (to_past || (from_past && edge.ends != kArrow)) {
      fail(
          "with --lags, earlier values and columns that never change are taken as given, so their "
          "edges must be arrows into the present; the graph is read with {}",
          model.graph.describe(edge));
    }
    edges.push_back(edge);
  }
  model.graph = Graph(model.graph.names(), edges);
  if (model.reading.find(kGivenThePast) == std::string::npos) model.reading += kGivenThePast;
  return model;
}

Model with_past_joined(Model model, Nodes past) {
  if (past.empty()) return model;
  model = with_past_apart(std::move(model), past);
  std::vector<Edge> edges = model.graph.edges();
  for (std::size_t i = 0; i < past.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) edges.push_back({past[j], past[i], kArrow});
  }
  model.graph = Graph(model.graph.names(), edges);
  return model;
}

}  // namespace sepset
