#include "sepset/io/render/detours.hpp"

#include <cmath>

#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

constexpr int kMostBendSteps = 8;

double distance_of(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

// A node counts as a rounded box, a little larger than it is.
std::size_t nodes_met(const Route& route, const std::vector<Box>& nodes) {
  constexpr double kClearance = 4;
  constexpr int kSteps = 24;
  std::array<Point, kSteps + 1> points;
  for (int i = 0; i <= kSteps; ++i) points[i] = route.at(i / double{kSteps});
  return std::ranges::count_if(nodes, [&](const Box& box) {
    const Point centre = box.centre();
    const double across = box.width() / 2 + kClearance;
    const double down = box.height() / 2 + kClearance;
    return std::ranges::any_of(points, [&](Point point) {
      const double x = std::abs(point.x - centre.x) / across;
      const double y = std::abs(point.y - centre.y) / down;
      return x * x * x + y * y * y < 1;
    });
  });
}

// The two inner control points move sideways by so much, and the marks turn with the curve.
Route bent(Route route, double first, double second) {
  const Point start = route.start_tip.value_or(route.curve.front());
  const Point end = route.end_tip.value_or(route.curve.back());
  const double length = distance_of(start, end);
  const auto aside = [&](Point point, double offset) {
    return Point{point.x - offset * (end.y - start.y) / length,
                 point.y + offset * (end.x - start.x) / length};
  };
  const auto base = [](Point tip, Point old, Point control) {
    return between(tip, control, distance_of(tip, old) / distance_of(tip, control));
  };
  const Point near = aside(between(start, end, 0.3), first);
  const Point far = aside(between(start, end, 0.7), second);
  route.curve = {base(start, route.curve.front(), near), near, far,
                 base(end, route.curve.back(), far)};
  return route;
}

// The flattest first.
std::vector<std::pair<double, double>> all_bends(double step) {
  std::vector<std::pair<double, double>> bends;
  for (int steps = 1; steps <= kMostBendSteps; ++steps) {
    for (const double offset : {steps * step, -steps * step})
      bends.insert(bends.end(), {{offset, offset}, {offset, 0}, {0, offset}, {offset, -offset}});
  }
  return bends;
}

}  // namespace

void bend_around_nodes(const Styling& styling, Placement& placement) {
  constexpr std::size_t kMostBent = 600;
  constexpr double kShortest = 30;
  if (styling.is_layered() || placement.routes.size() > kMostBent) return;
  const std::vector<std::pair<double, double>> bends = all_bends(styling.font_size);
  const double span = 2 * kMostBendSteps * styling.font_size;
  for (auto& [edge, route] : placement.routes) {
    throw_if_cancelled();
    const Node from = styling.time.variable(edge.from);
    const double length = distance_of(route.curve.front(), route.curve.back());
    if (route.curve.size() != 4 || from == edge.to || length < kShortest) continue;
    Box reach = Box::around(route.curve.front(), span, span);
    reach.add(Box::around(route.curve.back(), span, span));
    std::vector<Box> near;
    for (const auto& [v, box] : placement.nodes) {
      if (v != from && v != edge.to && box.meets(reach)) near.push_back(box);
    }
    const Route straight = route;
    std::size_t fewest = nodes_met(route, near);
    for (const auto& [first, second] : bends) {
      if (fewest == 0 || std::max(std::abs(first), std::abs(second)) > 0.8 * length) break;
      Route other = bent(straight, first, second);
      const std::size_t met = nodes_met(other, near);
      if (met < fewest) route = std::move(other);
      fewest = std::min(fewest, met);
    }
  }
}

}  // namespace sepset
