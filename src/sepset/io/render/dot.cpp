#include "sepset/io/render/dot.hpp"

#include "sepset/io/render/dot_words.hpp"
#include "sepset/io/render/layout.hpp"

namespace sepset {
namespace {

std::string key_in_words(const Key& key) {
  std::vector<std::string> lines = {" ", key.title};
  if (!key.remark.empty()) lines.push_back(key.remark);
  for (const KeyRow& row : key.rows) {
    std::vector<std::string> captions;
    for (const KeySample& sample : row.samples) {
      if (!sample.ends && !sample.caption.empty()) captions.push_back(printable(sample.caption));
    }
    lines.push_back(fmt::format("{}: {}{}", row.look, row.meaning, join(captions, ", ")));
  }
  std::string text;
  for (const std::string& line : lines) text += dot_string(line) + " + \"\\l\" +\n    ";
  return "  label=" + text + "\"\";\n";
}

std::string node_lines(const Diagram& diagram, const Styling& styling, Nodes nodes) {
  const std::map<Node, Point> positions = fixed_positions(diagram, styling);
  std::string text;
  for (const Node v : nodes) {
    text += open_node(styling, v);
    if (const auto at = positions.find(v); at != positions.end())
      text += fmt::format(", pos=\"{:.2f},{:.2f}!\"", at->second.x, at->second.y);
    text += "];\n";
  }
  return text;
}

std::string node_list(Nodes nodes) {
  std::string text;
  for (const Node v : nodes) text += fmt::format(" n{};", v);
  return text;
}

std::string block_lines(const Styling& styling) {
  std::string text;
  for (std::size_t i = 0; i < styling.blocks.size(); ++i) {
    text += fmt::format(
        "  subgraph cluster{} {{ label=\"\"; style=\"rounded,filled\"; color=\"{}\";{} }}\n", i,
        colour::kBlock, node_list(styling.blocks[i]));
  }
  return text;
}

// An unseen chain keeps the layers in their order.
std::string layer_lines(const std::vector<NodeSet>& layers) {
  std::string text;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    text += fmt::format("  {{ rank=same; layer{} [shape=point, width=0, style=invis];{} }}\n", i,
                        node_list(layers[i]));
    if (i > 0) text += fmt::format("  layer{} -> layer{} [style=invis];\n", i - 1, i);
  }
  return text;
}

// In inches. It leaves room for the names, and for a line that shows its style and heads.
double spring_length(const Styling& styling, const Edge& edge) {
  const auto width = [&](Node v) {
    const std::string& label = styling.nodes[v].label;
    return text_width(label.substr(0, label.find('\n')), styling.font_size) / kPointsPerInch;
  };
  const double line = styling.edge_labels.empty() ? 0.75 : 1.1;
  return line + (edge.ends == kLine ? 0 : 0.15) + (width(edge.from) + width(edge.to)) / 2;
}

// Each edge is written down the order of the layers, and each symmetric one down that of the
// arrows, so that it turns none upwards.
std::string edge_lines(const Diagram& diagram, const Styling& styling,
                       const std::vector<NodeSet>& layers) {
  std::vector<Node> rank = arrow_ranks(diagram);
  for (Node i = 0; i < std::ssize(layers); ++i) {
    for (const Node v : layers[i]) rank[v] = i;
  }
  std::string text;
  std::size_t number = 0;
  for (const auto& [edge, stroke] : styling.strokes) {
    const bool symmetric = edge.ends.near == edge.ends.far;
    Edge drawn{styling.time.variable(edge.from), edge.to, edge.ends};
    if ((symmetric || !layers.empty()) && rank[drawn.from] > rank[drawn.to])
      drawn = {drawn.to, drawn.from, drawn.ends.reversed()};
    text += fmt::format(
        "  n{} -> n{} [dir=both, arrowtail={}, arrowhead={}, arrowsize={:.2f}, {}, "
        "fillcolor=\"{}\", len={:.2f}, id={}",
        drawn.from, drawn.to, arrow_shape(drawn.ends.near, edge.ends, stroke),
        arrow_shape(drawn.ends.far, edge.ends, stroke), arrow_size(stroke), line_attributes(stroke),
        arrow_colour(stroke), spring_length(styling, drawn), number++);
    if (const auto label = styling.edge_labels.find(edge); label != styling.edge_labels.end())
      text += ", label=" + dot_string(" " + label->second + " ");
    text += "];\n";
  }
  return text;
}

std::string digraph(const Diagram& diagram, const Styling& styling, Nodes nodes,
                    std::string_view settings, std::string_view key) {
  const std::vector<NodeSet> layers = tier_layers(diagram, styling);
  return fmt::format(
      "digraph sepset {{\n"
      "  graph [fontname=Helvetica, fontsize=10, pad=0.2, outputorder=edgesfirst, {}{}];\n"
      "{}{}{}{}{}{}}}\n",
      engine_settings(diagram, styling), settings, default_looks(styling.font_size), key,
      node_lines(diagram, styling, nodes), block_lines(styling), layer_lines(layers),
      edge_lines(diagram, styling, layers));
}

}  // namespace

std::string format_dot(const Diagram& diagram, const PictureOptions& options) {
  const Styling styling = style_of(diagram, options);
  return digraph(diagram, styling, drawn_nodes(styling), size_attribute(options),
                 options.key == KeyPlace::none ? "" : key_in_words(styling.key));
}

std::string dot_to_lay_out(const Diagram& diagram, const Styling& styling) {
  return digraph(diagram, styling, subtract(drawn_nodes(styling), lone_nodes(styling)), "", "");
}

std::string size_attribute(const PictureOptions& options) {
  constexpr double kNoLimit = 10'000;
  if (!options.width && !options.height) return {};
  return fmt::format(", size=\"{:.4f},{:.4f}!\"", options.width.value_or(kNoLimit),
                     options.height.value_or(kNoLimit));
}

}  // namespace sepset
