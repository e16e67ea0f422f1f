// Shapes at fixed places, as DOT source that Graphviz draws without moving anything. Areas lie
// below lines, and those below nodes and text.
#pragma once

#include "sepset/io/render/placement.hpp"

namespace sepset {

class Canvas {
 public:
  explicit Canvas(double font_size) : font_size_(font_size) {}

  void area(const Box& box, std::string_view fill, bool is_rounded);
  /// Its `id` in SVG is `n<v>`.
  void node(const Styling& styling, Node v, const Box& box);
  /// A node without a name. The attributes each follow a comma.
  void shape(const Box& box, std::string_view attributes);
  /// The line has the `id`. Each mark is a shape of its own, with a thin outline whatever the
  /// line's width, and has `-start` or `-end` after that `id`.
  void edge(const Route& route, Ends ends, const Stroke& stroke, const std::string& id = {},
            const std::string& label = {});
  /// One line, from the middle of its left side.
  void text(Point left, std::string_view line, double size, bool is_bold = false,
            std::string_view colour = colour::kBlack);

  const Box& extent() const { return extent_; }
  /// The graph's attributes each follow a comma.
  std::string source(std::string_view attributes) const;

 private:
  std::string next_name() { return fmt::format("part{}", parts_++); }

  double font_size_;
  std::string statements_;
  std::size_t parts_ = 0;
  std::optional<Point> anchor_;  // of the unseen node that all edges belong to
  Box extent_;
};

}  // namespace sepset
