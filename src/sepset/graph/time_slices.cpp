#include "sepset/graph/time_slices.hpp"

#include <charconv>

#include "sepset/graph/diagram.hpp"

namespace sepset {
namespace {

// 0 unless the text is a whole number without a sign or leading zeros.
std::size_t parse_lag(std::string_view text) {
  std::size_t lag = 0;
  const char* end = text.data() + text.size();
  return !text.starts_with('0') && std::from_chars(text.data(), end, lag).ptr == end ? lag : 0;
}

}  // namespace

std::string lagged_name(std::string_view variable, std::size_t lag) {
  return fmt::format("{}:{}", variable, lag);
}

std::pair<std::string_view, std::size_t> split_lagged_name(std::string_view name) {
  const std::size_t colon = name.rfind(':');
  const std::size_t lag = colon == std::string_view::npos ? 0 : parse_lag(name.substr(colon + 1));
  return {lag == 0 ? name : name.substr(0, colon), lag};
}

TimeSlices::TimeSlices(const Names& names, std::size_t lags) {
  if (lags == 0) return;
  lag_.resize(names.size());
  variable_ = all_nodes(names.size());
  series_.resize(names.size());
  for (Node v = 0; v < names.size(); ++v) {  // a variable sorts before its lags
    if (lag_[v] > 0) continue;
    std::vector<Node> series{v};
    while (series.size() <= lags) {
      const std::optional<Node> earlier = names.find(lagged_name(names[v], series.size()));
      if (!earlier) break;
      series.push_back(*earlier);
    }
    if (series.size() <= lags) continue;
    for (std::size_t lag = 1; lag <= lags; ++lag) {
      lag_[series[lag]] = lag;
      variable_[series[lag]] = v;
    }
    series_[v] = std::move(series);
    lags_ = lags;
  }
  for (Node v = 0; v < names.size() && lags_ > 0; ++v) {
    if (series_[v].empty()) past_.push_back(v);
  }
}

TimeSlices::TimeSlices(const Diagram& diagram) {
  const auto attribute = diagram.attributes.find("lags");
  if (attribute == diagram.attributes.end()) return;
  const Graph& graph = diagram.graph;
  TimeSlices slices(graph.names(), parse_lag(attribute->second));
  const auto fits = [&](const Edge& edge) {
    const auto [a, b] = slices.latest(edge.from, edge.to);
    const bool leads_forwards = edge.ends == kArrow || edge.ends == kCircleArrow;
    return !slices.is_past(b) && (!slices.is_past(a) || leads_forwards) &&
           std::ranges::binary_search(graph.links(a), Link{b, edge.ends});
  };
  if (std::ranges::all_of(graph.edges(), fits)) *this = std::move(slices);
}

std::pair<Node, Node> TimeSlices::latest(Node a, Node b) const {
  if (empty()) return {a, b};
  if (is_timeless(a) || is_timeless(b)) return {variable_[a], variable_[b]};
  const std::size_t shift = std::min(lag_[a], lag_[b]);
  return {with_lag(a, lag_[a] - shift), with_lag(b, lag_[b] - shift)};
}

std::vector<Edge> TimeSlices::distinct_edges(const Graph& graph) const {
  std::vector<Edge> edges = graph.edges();
  std::erase_if(edges, [&](const Edge& edge) { return both_past(edge.from, edge.to); });
  return edges;
}

Graph TimeSlices::repeated(const Graph& graph) const {
  if (empty()) return graph;
  std::vector<Edge> edges;
  for (const auto& [a, b, ends] : distinct_edges(graph)) {
    for (std::size_t shift = 0; std::max(lag_[a], lag_[b]) + shift <= lags_; ++shift)
      edges.push_back({with_lag(a, lag_[a] + shift), with_lag(b, lag_[b] + shift), ends});
  }
  return Graph(graph.names(), edges);
}

}  // namespace sepset
