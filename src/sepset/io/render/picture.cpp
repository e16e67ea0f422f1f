#include "sepset/io/render/picture.hpp"

#include <zlib.h>

#include <cmath>

#include "sepset/io/render/dot.hpp"
#include "sepset/io/render/dot_words.hpp"
#include "sepset/io/render/key_drawing.hpp"
#include "sepset/io/render/node_styles.hpp"

namespace sepset {
namespace {

Placement checked_placement(const Diagram& diagram, const Styling& styling) {
  constexpr std::size_t kMostEdgesInLayers = 400;
  const Graph& graph = diagram.graph;
  if (!is_drawable(graph)) {
    fail(
        "the graph has {} and {}, and a picture takes at most {} of each; write a .dot file, and "
        "lay it out with Graphviz yourself",
        counted(graph.size(), "node"), counted(graph.edge_count(), "edge"), kMostDrawn);
  }
  if (styling.is_layered() && styling.strokes.size() > kMostEdgesInLayers) {
    fail("layers take at most {} edges, and the graph has {}; use --layout springs",
         kMostEdgesInLayers, styling.strokes.size());
  }
  return place(diagram, styling);
}

// Each band spans the picture, and has its name before the nodes. They meet halfway between tiers.
void draw_bands(const Styling& styling, const Placement& placement, Canvas& canvas) {
  constexpr double kMargin = 10;
  constexpr double kGap = 2;
  std::map<std::size_t, Box> tiers;
  for (const auto& [v, box] : placement.nodes) tiers[styling.nodes[v].tier].add(box);
  const bool is_across = styling.layout == Layout::across;
  const double font = 0.9 * styling.font_size;
  const Box& whole = placement.whole;
  Box rest{whole.left - kMargin, whole.bottom - kMargin, whole.right + kMargin,
           whole.top + kMargin};
  if (is_across) {
    rest.top += 1.5 * font;
  } else {
    rest.left -= text_width("No tier", font);
  }
  for (auto tier = tiers.begin(); tier != tiers.end(); ++tier) {
    Box band = rest;
    if (const auto next = std::next(tier); next != tiers.end() && is_across) {
      band.right = (tier->second.right + next->second.left) / 2 - kGap;
      rest.left = band.right + 2 * kGap;
    } else if (next != tiers.end()) {
      band.bottom = (tier->second.bottom + next->second.top) / 2 + kGap;
      rest.top = band.bottom - 2 * kGap;
    }
    const bool is_tier = tier->first != kNoTier;
    if (is_tier) canvas.area(band, colour::kBand, false);
    canvas.text({band.left + font / 2, band.top - font},
                is_tier ? fmt::format("Tier {}", tier->first) : "No tier", font, false, "#555555");
  }
}

Canvas graph_canvas(const Diagram& diagram, const Styling& styling) {
  const Placement placement = checked_placement(diagram, styling);
  Canvas canvas(styling.font_size);
  if (styling.has_bands) draw_bands(styling, placement, canvas);
  for (const Box& block : placement.blocks) canvas.area(block, colour::kBlock, true);
  for (const auto& [v, box] : placement.nodes) canvas.node(styling, v, box);
  // A pale line should not cut through a firm one.
  std::vector<std::pair<Edge, Stroke>> strokes(styling.strokes.begin(), styling.strokes.end());
  std::ranges::stable_sort(strokes, {}, [](const auto& entry) { return entry.second.support; });
  for (const auto& [edge, stroke] : strokes) {
    const auto label = styling.edge_labels.find(edge);
    canvas.edge(placement.routes.at(edge), edge.ends, stroke,
                fmt::format("e{}-{}", edge.from, edge.to),
                label == styling.edge_labels.end() ? "" : label->second);
  }
  return canvas;
}

// A large picture will be shown smaller, so its key is larger.
void add_key(const Styling& styling, KeyPlace place, Canvas& canvas) {
  constexpr double kGap = 16;
  constexpr double kWidthOfAPage = 700;
  const Box graph = canvas.extent().empty() ? Box{0, 0, 0, 0} : canvas.extent();
  const double scale = std::max(
      {styling.font_size / PictureOptions{}.font_size, graph.width() / kWidthOfAPage, 1.0});
  if (place == KeyPlace::below) {
    const double width = std::max(graph.width(), scale * kKeyColumn);
    draw_key(styling.key, {graph.centre().x - width / 2, graph.bottom - scale * kGap}, width, scale,
             canvas);
  } else if (place == KeyPlace::right) {
    draw_key(styling.key, {graph.right + scale * kGap, graph.top}, 0, scale, canvas);
  }
}

// By how much the picture is enlarged to fit the size that was asked for.
double fitted_scale(const Box& extent, const PictureOptions& options) {
  const double across = options.width.value_or(INFINITY) * kPointsPerInch / extent.width();
  const double down = options.height.value_or(INFINITY) * kPointsPerInch / extent.height();
  return options.width || options.height ? std::min(across, down) : 1;
}

int dots_per_inch(const Box& extent, const PictureOptions& options) {
  constexpr double kMostPixels = 1e8;
  constexpr double kLongestSide = 32'000;
  const double inches = fitted_scale(extent, options) / kPointsPerInch;  // for a point
  const double most = std::min(std::sqrt(kMostPixels / (extent.width() * extent.height())),
                               kLongestSide / std::max(extent.width(), extent.height())) /
                      inches;
  if (options.dpi && *options.dpi > most) {
    fail("the picture is too large for --dpi {}; ask for at most {:.0f}, or a smaller --width",
         *options.dpi, std::floor(most));
  }
  return options.dpi.value_or(static_cast<int>(std::clamp<double>(most, 1, kUsualDpi)));
}

// Graphviz leaves out the chunk `pHYs`, by which programs know a PNG's size on paper.
std::string with_resolution(std::string png, int dpi) {
  constexpr std::size_t kEndOfHeader = 33;
  constexpr double kInchesPerMetre = 1 / 0.0254;
  if (png.size() < kEndOfHeader || png.find("pHYs") < png.find("IDAT")) return png;
  const auto bytes = [](std::uint32_t number) {
    std::string text;
    for (int shift = 24; shift >= 0; shift -= 8) text += static_cast<char>(number >> shift);
    return text;
  };
  const std::string per_metre = bytes(std::lround(dpi * kInchesPerMetre));
  const std::string chunk = "pHYs" + per_metre + per_metre + '\1';
  const auto sum = crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  return png.insert(kEndOfHeader, bytes(chunk.size() - 4) + chunk + bytes(sum));
}

std::string svg_element(const Canvas& canvas, std::string_view attributes) {
  const std::string file = run_graphviz("svg", canvas.source(attributes));
  const std::size_t start = file.find("<svg");
  if (start == std::string::npos) cannot_draw("gave no SVG");
  return file.substr(start);
}

}  // namespace

std::string draw(const Diagram& diagram, const std::string& type, const PictureOptions& options,
                 const Context& context) {
  constexpr double kSmallestFont = 5;
  constexpr double kPadding = 15;
  if (type == "dot") return format_dot(diagram, options);
  const Styling styling = style_of(diagram, options);
  Canvas canvas = graph_canvas(diagram, styling);
  add_key(styling, options.key, canvas);
  const Box extent = Box::around({}, std::max(canvas.extent().width(), 0.0) + kPadding,
                                 std::max(canvas.extent().height(), 0.0) + kPadding);
  const double font = options.font_size * fitted_scale(extent, options);
  if (font < kSmallestFont && (options.width || options.height)) {
    context.warn(fmt::format(
        "at this size the names are only {:.1f} points high; try a larger --font-size, shorter "
        "--labels or another --layout",
        font));
  }
  if (type != "png") return run_graphviz(type, canvas.source(size_attribute(options)));
  const int dpi = dots_per_inch(extent, options);
  return with_resolution(
      run_graphviz(type, canvas.source(fmt::format("{}, dpi={}", size_attribute(options), dpi))),
      dpi);
}

PictureParts draw_parts(const Diagram& diagram, const Styling& styling) {
  Canvas key(styling.font_size);
  draw_key(styling.key, {}, 1.8 * kKeyColumn, 1, key);
  return {svg_element(graph_canvas(diagram, styling), ""), svg_element(key, ", id=legend")};
}

Diagram laid_out(Diagram diagram, const PictureOptions& options) {
  PictureOptions own = for_nodes(diagram.graph.names(), options);
  own.thickness.reset();
  own.edge_labels = EdgeMeasure::none;
  const Styling styling = style_of(diagram, own);
  const Placement placement = checked_placement(diagram, styling);
  for (Node v = 0; v < diagram.graph.size(); ++v) {
    const Point at = placement.nodes.at(styling.time.variable(v)).centre();
    diagram.node_attributes[v]["pos"] = fmt::format("{:.1f},{:.1f}", at.x, -at.y);
  }
  diagram.attributes["points"] = "";
  return diagram;
}

Diagram with_layout(Diagram diagram, const Diagram& layout) {
  for (Node v = 0; v < diagram.graph.size(); ++v) {
    if (const auto source = layout.graph.names().find(diagram.graph.names()[v])) {
      diagram.node_attributes[v]["pos"] = layout.node_attributes.at(*source).at("pos");
    } else if (diagram.node_attributes.contains(v)) {
      diagram.node_attributes[v].erase("pos");
    }
  }
  diagram.attributes.erase("bb");
  diagram.attributes["points"] = "";
  return diagram;
}

}  // namespace sepset
