#include "sepset/io/render/layout.hpp"

#include <cctype>
#include <cmath>
#include <numbers>

#include "sepset/data/cells.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/io/render/dot_words.hpp"

namespace sepset {
namespace {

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

std::map<Node, Point> stored_positions(const Diagram& diagram) {
  const Names& names = diagram.graph.names();
  std::map<Node, Point> positions;
  for (const Node v : diagram.flagged("pos")) {
    positions[v] = parse_position(diagram.node_attributes.at(v).at("pos"), names[v]);
  }
  const double scale = diagram.attributes.contains("points") ? 1 : roomy_scale(positions, names);
  for (auto& [v, p] : positions) p = {p.x * scale, -p.y * scale};
  return positions;
}

// Clockwise from the top.
std::map<Node, Point> circle_positions(const Styling& styling) {
  std::vector<Node> nodes = drawn_nodes(styling);
  sort_for_readers(styling, nodes);
  double widest = 0;
  for (const Node v : nodes) {
    const std::string& label = styling.nodes[v].label;
    widest = std::max(widest, text_width(label.substr(0, label.find('\n')), styling.font_size));
  }
  const double step = 2 * std::numbers::pi / std::max<double>(3, std::ssize(nodes));
  const double gap = styling.edge_labels.empty() ? 45 : 90;
  const double radius = (1.3 * widest + gap) / (2 * std::sin(step / 2));
  std::map<Node, Point> positions;
  double angle = 0;
  for (const Node v : nodes) {
    positions[v] = {radius * std::sin(angle), radius * std::cos(angle)};
    angle += step;
  }
  return positions;
}

NodeSet linked_nodes(const Styling& styling) {
  std::vector<Node> nodes;
  for (const auto& entry : styling.strokes)
    nodes.insert(nodes.end(), {styling.time.variable(entry.first.from), entry.first.to});
  return to_set(std::move(nodes));
}

// Appends the layers of one tier. Each node comes below its neighbours of lower rank.
void add_layers(const Graph& drawn, std::vector<Node> nodes, const std::vector<Node>& rank,
                std::vector<NodeSet>& layers) {
  std::ranges::sort(nodes, {}, [&](Node v) { return std::pair(drawn.links(v).empty(), rank[v]); });
  const auto full = static_cast<std::size_t>(std::max(6.0, 1.5 * std::sqrt(drawn.size())));
  const std::size_t first = layers.size();
  std::map<Node, std::size_t> layer_of;
  for (const Node v : nodes) {
    std::size_t layer = first;
    for (const Link& link : drawn.links(v)) {
      if (layer_of.contains(link.node)) layer = std::max(layer, layer_of[link.node] + 1);
    }
    while (layer < layers.size() && layers[layer].size() >= full) ++layer;
    if (layer == layers.size()) layers.emplace_back();
    layers[layer] = with(layers[layer], v);
    layer_of[v] = layer;
  }
}

}  // namespace

std::optional<Layout> suitable_layout(const Diagram& diagram, const Styling& styling) {
  constexpr std::size_t kMostEdges = 150;
  constexpr std::size_t kMostWithTiers = 80;
  constexpr std::size_t kMostWithArrows = 40;
  constexpr std::size_t kMostWithFewArrows = 15;
  if (!diagram.flagged("pos").empty()) return std::nullopt;
  const std::size_t edges = styling.strokes.size();
  const std::size_t arrows = std::ranges::count_if(styling.strokes, [](const auto& entry) {
    return entry.first.ends.near != entry.first.ends.far;
  });
  std::size_t most = 2 * arrows >= edges ? kMostWithArrows : arrows > 0 ? kMostWithFewArrows : 0;
  if (!diagram.flagged("tier").empty()) most = kMostWithTiers;
  return edges <= kMostEdges && linked_nodes(styling).size() <= most ? Layout::layers
                                                                     : Layout::springs;
}

NodeSet drawn_nodes(const Styling& styling) {
  NodeSet nodes = all_nodes(static_cast<Node>(styling.nodes.size()));
  std::erase_if(nodes, [&](Node v) { return styling.time.lag(v) > 0; });
  return nodes;
}

NodeSet lone_nodes(const Styling& styling) {
  if (!styling.layout || styling.layout == Layout::circle || styling.has_bands) return {};
  return subtract(drawn_nodes(styling), linked_nodes(styling));
}

void sort_for_readers(const Styling& styling, std::vector<Node>& nodes) {
  std::ranges::stable_sort(nodes, {}, [&](Node v) {
    const NodeStyle& node = styling.nodes[v];
    const std::string_view label = node.label;
    return std::tuple(node.group == 0, node.group,
                      label.substr(0, label.find_last_not_of("0123456789") + 1), label.size());
  });
}

std::map<Node, Point> fixed_positions(const Diagram& diagram, const Styling& styling) {
  if (styling.layout == Layout::circle) return circle_positions(styling);
  return styling.layout ? std::map<Node, Point>() : stored_positions(diagram);
}

std::vector<Node> arrow_ranks(const Diagram& diagram) {
  std::vector<Edge> arrows;
  for (const Edge& edge : diagram.graph.edges()) {
    if (edge.ends.near != edge.ends.far) arrows.push_back({edge.from, edge.to, kArrow});
  }
  return topological_ranks(Graph(diagram.graph.names(), arrows));
}

std::vector<NodeSet> tier_layers(const Diagram& diagram, const Styling& styling) {
  if (!styling.has_bands) return {};
  std::vector<Edge> edges;
  for (const auto& entry : styling.strokes) {
    const Node from = styling.time.variable(entry.first.from);
    if (from != entry.first.to) edges.push_back({from, entry.first.to, kLine});
  }
  const Graph drawn(diagram.graph.names(), edges);
  const std::vector<Node> rank = arrow_ranks(diagram);
  std::map<std::size_t, NodeSet> tiers;
  for (const Node v : drawn_nodes(styling)) tiers[styling.nodes[v].tier].push_back(v);
  std::vector<NodeSet> layers;
  for (const auto& entry : tiers) add_layers(drawn, entry.second, rank, layers);
  return layers;
}

std::string_view engine_settings(const Diagram& diagram, const Styling& styling) {
  // Routing edges around nodes takes seconds for a hundred edges.
  constexpr std::size_t kMostRouted = 80;
  constexpr std::size_t kMostStressNodes = 400;
  const std::size_t nodes = drawn_nodes(styling).size() - lone_nodes(styling).size();
  const bool routed = std::max(nodes, styling.strokes.size()) <= kMostRouted;
  if (styling.layout == Layout::layers) return "layout=dot, ranksep=0.5, nodesep=0.3";
  if (styling.layout == Layout::across) return "layout=dot, rankdir=LR, ranksep=0.55, nodesep=0.3";
  if (styling.layout == Layout::circle) return "layout=nop";
  if (styling.layout == Layout::springs) {
    return nodes > kMostStressNodes ? "layout=sfdp, overlap=false, sep=\"+12\""
                                    : "layout=neato, overlap=false, sep=\"+14\", pack=12";
  }
  if (std::ssize(diagram.flagged("pos")) == diagram.graph.size())
    return routed ? "layout=nop, splines=true, esep=\"+5\"" : "layout=nop";
  return routed ? "layout=neato, inputscale=72, splines=true"
                : "layout=neato, inputscale=72, maxiter=50";
}

}  // namespace sepset
