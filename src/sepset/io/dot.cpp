#include "sepset/io/dot.hpp"

#include "sepset/graph/traversal.hpp"
#include "sepset/io/mark_key.hpp"

namespace sepset {
namespace {

constexpr std::size_t kLongestLabel = 200;
constexpr std::size_t kMostCurvedEdges = 300;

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

// Fixed wording for an HTML-like label, with its edges as they are drawn.
std::string with_glyphs(std::string text) {
  constexpr std::pair<std::string_view, std::string_view> kGlyphs[] = {
      {"<->", "↔"}, {"->", "→"}, {"<-", "←"}, {"--", "—"}, {"@-@", "o—o"}, {"@", "o"}};
  for (const auto& [plain, glyph] : kGlyphs) {
    for (std::size_t i = 0; (i = text.find(plain, i)) != std::string::npos;) {
      text.replace(i, plain.size(), glyph);
    }
  }
  return text;
}

std::string key_table(const Diagram& diagram) {
  const MarkKey key = mark_key(diagram);
  std::string rows = fmt::format(
      "    <tr><td colspan=\"2\"> </td></tr>\n"
      "    <tr><td colspan=\"2\" align=\"left\"><b>{}</b></td></tr>\n",
      key.title);
  const auto row = [&](const std::string& mark, const std::string& meaning) {
    rows += fmt::format("    <tr><td align=\"left\">{}  </td><td align=\"left\">{}</td></tr>\n",
                        with_glyphs(mark), with_glyphs(meaning));
  };
  for (const auto& [ends, meaning] : key.entries) row(fmt::format("A {} B", symbol(ends)), meaning);
  if (!diagram.flagged("latent").empty()) row("dashed", "a latent variable");
  if (!diagram.flagged("selected").empty()) row("box", "a selection variable");
  return "<table border=\"0\" cellspacing=\"0\">\n" + rows + "  </table>";
}

std::string node_lines(const Diagram& diagram) {
  const NodeSet latent = diagram.flagged("latent");
  const NodeSet selected = diagram.flagged("selected");
  std::string text;
  for (Node v = 0; v < diagram.graph.size(); ++v) {
    text += fmt::format("  n{} [label=\"{}\"{}{}];\n", v, label(diagram.graph.names()[v]),
                        contains(latent, v) ? ", style=dashed" : "",
                        contains(selected, v) ? ", shape=box" : "");
  }
  return text;
}

// Symmetric edges are written down the order of the arrows, so that they turn none upwards.
std::string edge_lines(const Graph& graph) {
  constexpr std::array kShapes = {"none", "normal", "odot"};
  std::vector<Edge> edges = graph.edges();
  std::vector<Edge> arrows;
  for (const Edge& edge : edges) {
    if (edge.ends.near != edge.ends.far) arrows.push_back({edge.from, edge.to, kArrow});
  }
  const std::vector<Node> rank = topological_ranks(Graph(graph.names(), arrows));
  std::string text;
  for (Edge& edge : edges) {
    if (edge.ends.near == edge.ends.far && rank[edge.from] > rank[edge.to]) {
      std::swap(edge.from, edge.to);
    }
    text += fmt::format("  n{} -> n{} [dir=both, arrowtail={}, arrowhead={}{}];\n", edge.from,
                        edge.to, kShapes[static_cast<int>(edge.ends.near)],
                        kShapes[static_cast<int>(edge.ends.far)],
                        edge.ends == kBidirected ? ", color=\"#b5442e\"" : "");
  }
  return text;
}

}  // namespace

std::string format_dot(const Diagram& diagram) {
  const bool large = diagram.graph.edge_count() > kMostCurvedEdges;
  return fmt::format(
      "digraph sepset {{\n"
      "  graph [fontname=Helvetica, fontsize=10, pad=0.2, ranksep=0.45{}];\n"
      "  node [fontname=Helvetica, fontsize=12, height=0.4, style=filled, fillcolor=\"#eef2f7\"];\n"
      "  edge [color=\"#333333\", arrowsize=0.8];\n"
      "  label=<{}>;\n{}{}}}\n",
      large ? ", splines=line, nslimit=1, nslimit1=1, mclimit=0.1" : "", key_table(diagram),
      node_lines(diagram), edge_lines(diagram.graph));
}

}  // namespace sepset
