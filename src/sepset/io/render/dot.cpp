#include "sepset/io/render/dot.hpp"

#include "sepset/graph/traversal.hpp"
#include "sepset/io/render/layout.hpp"

namespace sepset {
namespace {

constexpr std::size_t kLongestLabel = 200;

// Graphviz reads backslash escapes and HTML entities in a label, and passes control characters on
// into SVG, where they are illegal.
std::string label(std::string_view name) {
  std::string text;
  std::size_t characters = 0;
  for (const char c : name) {
    if ((c & 0xC0) != 0x80 && ++characters > kLongestLabel) return text + "…";
    if (c == '&') {
      text += "&amp;";
    } else if (static_cast<unsigned char>(c) < ' ') {
      text += fmt::format("\\\\x{:02x}", static_cast<int>(c));
    } else {
      text.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
    }
  }
  return text;
}

std::string key_label(const Styling& styling) {
  std::string rows = fmt::format(
      "    <tr><td colspan=\"2\"> </td></tr>\n"
      "    <tr><td colspan=\"2\" align=\"left\"><b>{}</b></td></tr>\n",
      styling.title);
  for (const auto& [look, meaning] : styling.key) {
    rows += fmt::format("    <tr><td align=\"left\">{}  </td><td align=\"left\">{}</td></tr>\n",
                        look, meaning);
  }
  return "  label=<<table border=\"0\" cellspacing=\"0\">\n" + rows + "  </table>>;\n";
}

std::string node_lines(const Diagram& diagram, const TimeSlices& time) {
  std::map<Node, std::string> looks;
  for (const NodeLook& look : kNodeLooks) {
    for (const Node v : diagram.flagged(std::string(look.flag)))
      looks[v] += fmt::format(", {}", look.attributes);
  }
  std::string text;
  for (Node v = 0; v < diagram.graph.size(); ++v) {
    if (time.lag(v) > 0) continue;
    text += fmt::format("  n{0} [label=\"{1}\", id=n{0}{2}];\n", v, label(diagram.graph.names()[v]),
                        looks[v]);
  }
  for (const auto& [v, p] : stored_positions(diagram)) {
    if (time.lag(v) > 0) continue;
    text += fmt::format("  n{} [pos=\"{:.2f},{:.2f}!\"];\n", v, p.x, -p.y);
  }
  return text;
}

// Only the layered engine keeps other nodes out of a box.
std::string group_lines(const Diagram& diagram, const Styling& styling) {
  const bool boxed = is_layered(diagram);
  std::string text;
  const NodeSet adjusted = diagram.flagged("adjusted");
  for (const NodeSet& group : styling.groups) {
    std::string members;
    for (const Node v : group) {
      members += fmt::format(" n{}{};", v,
                             boxed || contains(adjusted, v) ? "" : " [fillcolor=\"#fbefc0\"]");
    }
    text += boxed ? fmt::format(
                        "  subgraph cluster{} {{ label=\"\"; style=\"rounded,filled\"; "
                        "color=\"#fbf3d5\";{} }}\n",
                        group.front(), members)
                  : fmt::format(" {}\n", members);
  }
  return text;
}

// Edges that differ only in their lags are drawn as the first of them, with a label such as "1, 3".
std::map<Edge, std::string> lag_labels(const Styling& styling) {
  std::map<std::pair<Edge, Stroke>, std::map<std::size_t, Edge>> alike;
  for (const auto& [edge, stroke] : styling.strokes) {
    if (const std::size_t lag = styling.time.lag(edge.from); lag > 0)
      alike[{{styling.time.variable(edge.from), edge.to, edge.ends}, stroke}][lag] = edge;
  }
  std::map<Edge, std::string> labels;
  for (const auto& [look, by_lag] : alike) {
    std::vector<std::string> lags;
    for (const auto& [lag, edge] : by_lag) lags.push_back(std::to_string(lag));
    labels[by_lag.begin()->second] = join(lags, ", ");
  }
  return labels;
}

// Symmetric edges are written down the order of the arrows, so that they turn none upwards. As
// springs they are the shorter ones, which keeps a chain component together.
std::string edge_lines(const Graph& graph, const Styling& styling) {
  std::vector<Edge> arrows;
  for (const Edge& edge : graph.edges()) {
    if (edge.ends.near != edge.ends.far) arrows.push_back({edge.from, edge.to, kArrow});
  }
  const std::vector<Node> rank = topological_ranks(Graph(graph.names(), arrows));
  const TimeSlices& time = styling.time;
  const std::map<Edge, std::string> labels = lag_labels(styling);
  std::string text;
  for (const auto& [edge, stroke] : styling.strokes) {
    std::string lags;
    if (time.lag(edge.from) > 0) {
      if (!labels.contains(edge)) continue;
      const bool is_loop = time.variable(edge.from) == edge.to;
      lags = fmt::format(", label=\" {}\", fontname=Helvetica, fontsize=10{}", labels.at(edge),
                         is_loop ? ", fontcolor=\"#777777\", arrowsize=0.7" : "");
    }
    const std::array<std::string_view, 3> shapes = {"none", stroke.head, "odot"};
    const bool symmetric = edge.ends.near == edge.ends.far;
    const bool turned = symmetric && rank[edge.from] > rank[edge.to];
    text += fmt::format(
        "  n{} -> n{} [dir=both, arrowtail={}, arrowhead={}, color=\"{}\", style={}, "
        "penwidth={:.2f}, len={}, id=\"e{}-{}\"{}];\n",
        turned ? edge.to : time.variable(edge.from), turned ? edge.from : edge.to,
        shapes[static_cast<int>(edge.ends.near)], shapes[static_cast<int>(edge.ends.far)],
        stroke.colour, stroke.line, stroke.width, symmetric ? 1.1 : 1.5, edge.from, edge.to, lags);
  }
  return text;
}

std::string digraph(const Diagram& diagram, const Styling& styling, std::string_view key) {
  return fmt::format(
      "digraph sepset {{\n"
      "  graph [fontname=Helvetica, fontsize=10, pad=0.2, outputorder=edgesfirst, {}];\n"
      "  node [fontname=Helvetica, fontsize=12, height=0.4, style=filled, fillcolor=\"#eef2f7\"];\n"
      "  edge [arrowsize=1.2];\n"
      "{}{}{}{}}}\n",
      engine_settings(diagram), key, node_lines(diagram, styling.time),
      group_lines(diagram, styling), edge_lines(diagram.graph, styling));
}

}  // namespace

std::string format_dot(const Diagram& diagram) {
  const Styling styling = style_of(diagram);
  return digraph(diagram, styling, key_label(styling));
}

std::string format_dot_without_key(const Diagram& diagram, const Styling& styling) {
  return digraph(diagram, styling, "");
}

}  // namespace sepset
