#include "sepset/io/render/layout.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/graph/time_slices.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostLayeredEdges = 150;
constexpr std::size_t kMostRoutedEdges = 80;
constexpr Node kMostLayeredNodes = 80;
constexpr Node kMostStressNodes = 400;

Point parse_position(std::string_view text, const std::string& name) {
  constexpr double kFarthest = 1e6;
  const std::size_t comma = text.find(',');
  if (comma != std::string_view::npos) {
    const std::optional<double> x = parse_number(trim(text.substr(0, comma)));
    const std::optional<double> y = parse_number(trim(text.substr(comma + 1)));
    if (x && y && std::abs(*x) <= kFarthest && std::abs(*y) <= kFarthest) return {*x, *y};
  }
  fail(R"(the attribute `pos` of '{}' must be two numbers within ±{}, such as "0.1,0.5", not '{}')",
       name, kFarthest, text);
}

// The least scale that keeps all nodes apart, unless a few close ones would make the picture huge.
double roomy_scale(const std::map<Node, Point>& positions, const Names& names) {
  constexpr double kPerLetter = 8;
  constexpr double kAcross = 100;
  constexpr double kDown = 80;
  constexpr double kLongestSidePerRoot = 400;
  constexpr std::size_t kMostCompared = 2000;
  if (positions.empty()) return 1;
  const auto extent = [&](double Point::*axis) {
    const auto [low, high] =
        std::ranges::minmax_element(positions, {}, [&](const auto& at) { return at.second.*axis; });
    return high->second.*axis - low->second.*axis;
  };
  const double side = std::max(extent(&Point::x), extent(&Point::y));
  if (side == 0) return 1;
  const double largest = kLongestSidePerRoot * std::sqrt(positions.size()) / side;
  if (positions.size() > kMostCompared) return largest;
  double scale = 0;
  for (const auto& [a, p] : positions) {
    for (const auto& [b, q] : positions) {
      if (b == a) break;
      const double dx = std::abs(p.x - q.x);
      const double dy = std::abs(p.y - q.y);
      const double across =
          kAcross + kPerLetter * static_cast<double>(names[a].size() + names[b].size()) / 2;
      if (dx + dy > 0) scale = std::max(scale, 1 / std::hypot(dx / across, dy / kDown));
    }
  }
  return std::min(scale, largest);
}

// By what is drawn, which of a time series is each variable and each edge once.
bool is_small(const Diagram& diagram, std::size_t most_edges) {
  const TimeSlices time(diagram);
  const auto is_drawn = [&](Node v) { return time.lag(v) == 0; };
  return std::ranges::count_if(all_nodes(diagram.graph.size()), is_drawn) <= kMostLayeredNodes &&
         time.distinct_edges(diagram.graph).size() <= most_edges;
}

}  // namespace

std::map<Node, Point> stored_positions(const Diagram& diagram) {
  const Names& names = diagram.graph.names();
  std::map<Node, Point> positions;
  for (const Node v : diagram.flagged("pos")) {
    positions[v] = parse_position(diagram.node_attributes.at(v).at("pos"), names[v]);
  }
  if (diagram.attributes.contains("points")) return positions;
  const double scale = roomy_scale(positions, names);
  for (auto& [v, p] : positions) p = {p.x * scale, p.y * scale};
  return positions;
}

bool is_layered(const Diagram& diagram) {
  return is_small(diagram, kMostLayeredEdges) && diagram.flagged("pos").empty();
}

std::string_view engine_settings(const Diagram& diagram) {
  const Graph& graph = diagram.graph;
  if (is_layered(diagram)) return "layout=dot, ranksep=0.55";
  // Routing edges around fixed nodes takes seconds for a hundred edges.
  const bool routed = is_small(diagram, kMostRoutedEdges);
  const auto placed = std::ssize(diagram.flagged("pos"));
  if (placed == graph.size()) {
    return routed ? "layout=nop, splines=true, esep=\"+5\"" : "layout=nop";
  }
  if (placed > 0) {
    return routed ? "layout=neato, inputscale=72, splines=true"
                  : "layout=neato, inputscale=72, maxiter=50";
  }
  return graph.size() <= kMostStressNodes ? "layout=neato, overlap=false, sep=\"+12\", pack=20"
                                          : "layout=sfdp, overlap=false, sep=\"+12\"";
}

}  // namespace sepset
