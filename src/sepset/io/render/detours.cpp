#include "sepset/io/render/detours.hpp"

#include <cmath>

namespace sepset {
namespace {

constexpr double kBendStep = 11;  // points
constexpr int kMostBendSteps = 6;

Point between(Point a, Point b, double share) {
  return {a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

double distance_of(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

Point on_curve(const std::vector<Point>& curve, double t) {
  const Point middle = between(curve[1], curve[2], t);
  return between(between(between(curve[0], curve[1], t), middle, t),
                 between(middle, between(curve[2], curve[3], t), t), t);
}

// A node counts as a rounded box, a little larger than it is.
std::size_t nodes_met(const std::vector<Point>& curve, const std::vector<Box>& nodes) {
  constexpr double kClearance = 4;
  constexpr int kSteps = 24;
  std::array<Point, kSteps + 1> points;
  for (int i = 0; i <= kSteps; ++i) points[i] = on_curve(curve, i / double{kSteps});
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
  if (route.label) route.label = aside(*route.label, 0.375 * (first + second));
  return route;
}

// The flattest first.
std::vector<std::pair<double, double>> all_bends() {
  std::vector<std::pair<double, double>> bends;
  for (int steps = 1; steps <= kMostBendSteps; ++steps) {
    for (const double offset : {steps * kBendStep, -steps * kBendStep})
      bends.insert(bends.end(), {{offset, offset}, {offset, 0}, {0, offset}, {offset, -offset}});
  }
  return bends;
}

}  // namespace

void bend_around_nodes(const Styling& styling, Placement& placement) {
  constexpr std::size_t kMostBent = 600;
  constexpr double kShortest = 30;
  if (styling.is_layered() || placement.routes.size() > kMostBent) return;
  const std::vector<std::pair<double, double>> bends = all_bends();
  for (auto& [edge, route] : placement.routes) {
    const Node from = styling.time.variable(edge.from);
    const double length = distance_of(route.curve.front(), route.curve.back());
    if (route.curve.size() != 4 || from == edge.to || length < kShortest) continue;
    Box reach = Box::around(route.curve.front(), 2 * kMostBendSteps * kBendStep,
                            2 * kMostBendSteps * kBendStep);
    reach.add(Box::around(route.curve.back(), reach.width(), reach.height()));
    std::vector<Box> near;
    for (const auto& [v, box] : placement.nodes) {
      if (v != from && v != edge.to && box.right > reach.left && box.left < reach.right &&
          box.top > reach.bottom && box.bottom < reach.top)
        near.push_back(box);
    }
    const Route straight = route;
    std::size_t fewest = nodes_met(route.curve, near);
    for (const auto& [first, second] : bends) {
      if (fewest == 0 || std::max(std::abs(first), std::abs(second)) > length / 2) break;
      Route other = bent(straight, first, second);
      const std::size_t met = nodes_met(other.curve, near);
      if (met < fewest) route = std::move(other);
      fewest = std::min(fewest, met);
    }
  }
}

}  // namespace sepset
