// The place of each part of a graph's picture. Graphviz lays out the nodes that have edges, and
// routes the edges. The other nodes are then packed below them.
#pragma once

#include "sepset/io/render/layout.hpp"

namespace sepset {

/// In points. A new one holds nothing.
struct Box {
  static constexpr double kFar = 1e18;

  double left = kFar;
  double bottom = kFar;
  double right = -kFar;
  double top = -kFar;

  static Box around(Point centre, double width, double height) {
    return {centre.x - width / 2, centre.y - height / 2, centre.x + width / 2,
            centre.y + height / 2};
  }
  bool empty() const { return left > right; }
  double width() const { return right - left; }
  double height() const { return top - bottom; }
  Point centre() const { return {(left + right) / 2, (bottom + top) / 2}; }
  bool meets(const Box& other) const {
    return right > other.left && left < other.right && top > other.bottom && bottom < other.top;
  }
  void add(const Box& other) {
    *this = {std::min(left, other.left), std::min(bottom, other.bottom),
             std::max(right, other.right), std::max(top, other.top)};
  }
};

inline Point between(Point a, Point b, double share) {
  return {a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

struct Route {
  std::vector<Point> curve;  ///< The control points of cubic Bézier curves.
  /// Where the marks before its start and past its end point to, if there are any.
  std::optional<Point> start_tip = {};
  std::optional<Point> end_tip = {};
  bool is_turned = false;  ///< It starts at the edge's `to`.
  std::optional<Point> label = {};
  bool label_interrupts = false;

  /// For a share from 0 at its start to 1 at its end.
  Point at(double share) const;
};

struct Placement {
  std::map<Node, Box> nodes;  ///< Those that are drawn.
  std::map<Edge, Route> routes;
  std::vector<Box> blocks;
  Box whole;
};

/// The room that an edge's label takes, where the names have this size.
Box label_box(Point centre, std::string_view text, double font_size);

/// Throws if Graphviz fails.
Placement place(const Diagram& diagram, const Styling& styling);

}  // namespace sepset
