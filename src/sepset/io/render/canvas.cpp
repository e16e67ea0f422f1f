#include "sepset/io/render/canvas.hpp"

#include <cmath>

#include "sepset/io/render/dot_words.hpp"

namespace sepset {
namespace {

std::string coordinates(Point point) { return fmt::format("{:.2f},{:.2f}", point.x, point.y); }

std::string box_attributes(const Box& box) {
  return fmt::format("pos=\"{}\", width={:.3f}, height={:.3f}", coordinates(box.centre()),
                     box.width() / kPointsPerInch, box.height() / kPointsPerInch);
}

}  // namespace

void Canvas::area(const Box& box, std::string_view fill, bool is_rounded) {
  statements_ +=
      fmt::format("  subgraph cluster_{} {{ bb=\"{},{}\"; style=\"{}filled\"; color=\"{}\"; }}\n",
                  next_name(), coordinates({box.left, box.bottom}),
                  coordinates({box.right, box.top}), is_rounded ? "rounded," : "", fill);
  extent_.add(box);
}

void Canvas::node(const Styling& styling, Node v, const Box& box) {
  statements_ +=
      fmt::format("{}, pos=\"{}\"];\n", open_node(styling, v), coordinates(box.centre()));
  extent_.add(box);
}

void Canvas::shape(const Box& box, std::string_view attributes) {
  statements_ += fmt::format("  {} [label=\"\", class=extra, fixedsize=true, {}{}];\n", next_name(),
                             box_attributes(box), attributes);
  extent_.add(box);
}

void Canvas::edge(const Route& route, Ends ends, const Stroke& stroke, const std::string& id,
                  const std::string& label) {
  if (!anchor_) anchor_ = route.curve.front();
  const auto open = [&](std::string_view kind, std::string_view suffix) {
    statements_ += "  anchor -> anchor [";
    statements_ += id.empty() ? "class=extra, " : fmt::format("{}id=\"{}{}\", ", kind, id, suffix);
  };
  std::vector<std::string> points;
  for (const Point point : route.curve) points.push_back(coordinates(point));
  // The line goes on through a bar, and into the notch of a faint head.
  const Ends along = route.is_turned ? ends.reversed() : ends;
  const double overlap = stroke.head == Head::faint ? 0.35 : stroke.head == Head::barred ? 0.55 : 0;
  const auto longer = [&](Point end, Point tip) {
    return coordinates({std::lerp(end.x, tip.x, overlap), std::lerp(end.y, tip.y, overlap)});
  };
  if (route.start_tip && along.near == Mark::head)
    points.front() = longer(route.curve.front(), *route.start_tip);
  if (route.end_tip && along.far == Mark::head)
    points.back() = longer(route.curve.back(), *route.end_tip);
  for (std::size_t i = 0; i < route.curve.size(); i += 3)
    extent_.add(Box::around(route.curve[i], 0, 0));
  open("", "");
  statements_ +=
      fmt::format("dir=none, pos=\"{}\", {}", join(points, " "), line_attributes(stroke));
  const bool has_label = route.label && !label.empty();
  const Box room = has_label ? label_box(*route.label, label, font_size_) : Box{};
  extent_.add(room);
  if (has_label && !route.label_interrupts) {
    statements_ +=
        fmt::format(", label={}, lp=\"{}\"", dot_string(label), coordinates(*route.label));
  }
  statements_ += "];\n";
  if (has_label && route.label_interrupts) {
    statements_ += fmt::format(
        "  {} [label={}, class=extra, id=\"{}-label\", fixedsize=true, {}, fontsize={:g}{}];\n",
        next_name(), dot_string(label), id, box_attributes(room), edge_font_size(font_size_),
        area_attributes("white"));
  }

  const auto mark = [&](Mark kind, std::optional<Point> tip, Point base, std::string_view suffix) {
    if (!tip) return;
    open("class=mark, ", suffix);
    statements_ += fmt::format(
        "pos=\"e,{0} {1} {1} {1} {1}\", arrowhead={2}, arrowsize={3:.2f}, color=\"{4}\"];\n",
        coordinates(*tip), coordinates(base), arrow_shape(kind, ends, stroke), arrow_size(stroke),
        arrow_colour(stroke));
  };
  mark(along.near, route.start_tip, route.curve.front(), "-start");
  mark(along.far, route.end_tip, route.curve.back(), "-end");
}

void Canvas::text(Point left, std::string_view line, double size, bool is_bold,
                  std::string_view colour) {
  const double width = text_width(line, size) * (is_bold ? kBoldWidth : 1);
  const Box box = Box::around({left.x + width / 2, left.y}, width, 1.3 * size);
  statements_ += fmt::format(
      "  {} [label={} + \"\\l\", class=extra, shape=plaintext, style=\"\", margin=0, "
      "fixedsize=true, {}, fontsize={:.1f}, fontname=\"Helvetica{}\", fontcolor=\"{}\"];\n",
      next_name(), dot_string(line), box_attributes(box), size, is_bold ? "-Bold" : "", colour);
  extent_.add(box);
}

std::string Canvas::source(std::string_view attributes) const {
  return fmt::format(
      "digraph sepset {{\n"
      "  graph [layout=nop2, pad=0.1, margin=0, outputorder=edgesfirst{}];\n"
      "{}  anchor [shape=point, width=0, style=invis, pos=\"{}\"];\n{}}}\n",
      attributes, default_looks(font_size_),
      coordinates(anchor_.value_or(extent_.empty() ? Point{} : extent_.centre())), statements_);
}

}  // namespace sepset
