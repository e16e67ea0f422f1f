#include "sepset/io/render/placement.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "sepset/data/cells.hpp"
#include "sepset/io/render/detours.hpp"
#include "sepset/io/render/dot.hpp"
#include "sepset/io/render/dot_words.hpp"
#include "sepset/io/render/graphviz.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

[[noreturn]] void unreadable_layout() { cannot_draw("gave a layout that cannot be read"); }

std::vector<double> listed_numbers(std::string_view text, std::size_t count) {
  std::vector<double> numbers;
  while (numbers.size() < count) {
    const std::size_t end = std::min(text.find(','), text.size());
    const std::optional<double> number = parse_number(text.substr(0, end));
    if (!number) unreadable_layout();
    numbers.push_back(*number);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return numbers;
}

Point point_in(std::string_view text) {
  const std::vector<double> numbers = listed_numbers(text, 2);
  return {numbers[0], numbers[1]};
}

// Graphviz writes all attributes as text.
const std::string& attribute_of(const nlohmann::json& object, const char* key) {
  return object.at(key).get_ref<const std::string&>();
}

Box node_box(const nlohmann::json& node) {
  const auto points = [&](const char* key) {
    return kPointsPerInch * listed_numbers(attribute_of(node, key), 1)[0];
  };
  return Box::around(point_in(attribute_of(node, "pos")), points("width"), points("height"));
}

// Its `pos` is "s,x,y e,x,y x,y x,y ...", where the two tips may be absent.
Route route_of(const nlohmann::json& edge) {
  Route route;
  std::istringstream words(edge.value("pos", ""));
  for (std::string word; words >> word;) {
    if (word[0] == 's' || word[0] == 'e') {
      (word[0] == 's' ? route.start_tip : route.end_tip) = point_in(word.substr(2));
    } else {
      route.curve.push_back(point_in(word));
    }
  }
  if (edge.contains("lp")) route.label = point_in(attribute_of(edge, "lp"));
  return route;
}

// The nodes and blocks, and the node of each of Graphviz's objects.
std::vector<Node> read_objects(const nlohmann::json& graph, Placement& placement) {
  std::vector<Node> nodes;
  for (const nlohmann::json& object : graph.value("objects", nlohmann::json::array())) {
    const std::string& name = attribute_of(object, "name");
    nodes.push_back(name.starts_with('n') ? std::stoi(name.substr(1)) : kNoNode);
    if (nodes.back() != kNoNode) {
      placement.nodes[nodes.back()] = node_box(object);
    } else if (name.starts_with("cluster") && object.contains("bb")) {
      const std::vector<double> sides = listed_numbers(attribute_of(object, "bb"), 4);
      placement.blocks.push_back({sides[0], sides[1], sides[2], sides[3]});
    }
  }
  return nodes;
}

Placement read_placement(const std::string& text, const Styling& styling) try {
  const nlohmann::json graph = nlohmann::json::parse(text);
  Placement placement;
  const std::vector<Node> nodes = read_objects(graph, placement);
  std::vector<Edge> edges;
  for (const auto& entry : styling.strokes) edges.push_back(entry.first);
  for (const nlohmann::json& object : graph.value("edges", nlohmann::json::array())) {
    const Node start = nodes.at(object.at("tail").get<std::size_t>());
    if (start == kNoNode) continue;
    const Edge& edge = edges.at(std::stoul(attribute_of(object, "id")));
    Route& route = placement.routes[edge] = route_of(object);
    route.is_turned = start != styling.time.variable(edge.from);
    if (route.curve.size() % 3 != 1) unreadable_layout();
  }
  return placement;
} catch (const nlohmann::json::exception&) {
  unreadable_layout();
}

// The boxes of these nodes, which Graphviz alone can measure.
std::map<Node, Box> measured(const Styling& styling, Nodes nodes) {
  std::string source = "digraph { layout=nop;\n" + default_looks(styling.font_size);
  for (const Node v : nodes) source += open_node(styling, v) + ", pos=\"0,0\"];\n";
  return read_placement(run_graphviz("json0", source + "}\n"), styling).nodes;
}

// In centred rows below the rest, group by group.
void pack_lone_nodes(const Styling& styling, Placement& placement) {
  constexpr double kGap = 8;
  constexpr double kGapAbove = 24;
  std::vector<Node> lone = lone_nodes(styling);
  if (lone.empty()) return;
  const std::map<Node, Box> boxes = measured(styling, lone);
  if (boxes.size() != lone.size()) unreadable_layout();
  sort_for_readers(styling, lone);
  double length = 0;
  double height = 0;
  for (const auto& [v, box] : boxes) {
    length += box.width() + kGap;
    height = std::max(height, box.height());
  }
  const Box rest = placement.whole.empty() ? Box{0, 0, 0, 0} : placement.whole;
  const double room = std::max(rest.width(), 2 * std::sqrt(length * (height + kGap)));
  double y = rest.bottom - kGapAbove - height / 2;
  for (std::size_t first = 0, last = 0; first < lone.size(); first = last, y -= height + kGap) {
    double width = boxes.at(lone[last++]).width();
    while (last < lone.size() && width + kGap + boxes.at(lone[last]).width() <= room)
      width += kGap + boxes.at(lone[last++]).width();
    double x = rest.centre().x - width / 2;
    for (std::size_t i = first; i < last; ++i) {
      const Box& box = boxes.at(lone[i]);
      placement.nodes[lone[i]] = Box::around({x + box.width() / 2, y}, box.width(), box.height());
      placement.whole.add(placement.nodes[lone[i]]);
      x += box.width() + kGap;
    }
  }
}

// Each goes to the one of a few places on its line where it hides the fewest other lines and
// labels. That of a loop stays beside it.
void put_labels_on_lines(const Styling& styling, Placement& placement) {
  constexpr int kSteps = 24;
  constexpr std::ptrdiff_t kCostOfALabel = 10;
  std::vector<std::pair<Edge, Box>> lines;
  for (const auto& [edge, route] : placement.routes) {
    for (int i = 0; i <= kSteps; ++i)
      lines.emplace_back(edge, Box::around(route.at(i / double{kSteps}), 4, 4));
  }
  std::vector<Box> labels;
  for (const auto& label : styling.edge_labels) {
    throw_if_cancelled();
    const Edge& edge = label.first;
    if (styling.time.variable(edge.from) == edge.to) continue;
    Route& route = placement.routes.at(edge);
    std::ptrdiff_t least = PTRDIFF_MAX;
    Box best;
    for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8}) {
      const Box box = label_box(route.at(share), label.second, styling.font_size);
      const auto is_hidden = [&](const auto& at) {
        return at.second.meets(box) && at.first != edge;
      };
      const std::ptrdiff_t cost =
          std::ranges::count_if(lines, is_hidden) +
          kCostOfALabel * std::ranges::count_if(labels, [&](const Box& b) { return b.meets(box); });
      if (cost < least) best = box;
      least = std::min(least, cost);
      if (least == 0) break;
    }
    labels.push_back(best);
    route.label = best.centre();
    route.label_interrupts = true;
  }
}

}  // namespace

Point Route::at(double share) const {
  const std::size_t pieces = curve.size() / 3;
  if (pieces == 0) return curve.front();
  const double along = share * static_cast<double>(pieces);
  const std::size_t piece = std::min(static_cast<std::size_t>(along), pieces - 1);
  const double t = along - static_cast<double>(piece);
  const Point* const p = &curve[3 * piece];
  const Point middle = between(p[1], p[2], t);
  return between(between(between(p[0], p[1], t), middle, t),
                 between(middle, between(p[2], p[3], t), t), t);
}

Box label_box(Point centre, std::string_view text, double font_size) {
  const double font = edge_font_size(font_size);
  return Box::around(centre, text_width(text, font) + 3, 1.2 * font);
}

Placement place(const Diagram& diagram, const Styling& styling) {
  Placement placement =
      read_placement(run_graphviz("json0", dot_to_lay_out(diagram, styling)), styling);
  if (placement.routes.size() != styling.strokes.size()) cannot_draw("did not place every edge");
  bend_around_nodes(styling, placement);
  if (styling.labels_interrupt) put_labels_on_lines(styling, placement);
  for (const auto& entry : placement.nodes) placement.whole.add(entry.second);
  for (const Box& block : placement.blocks) placement.whole.add(block);
  for (const auto& [edge, route] : placement.routes) {
    for (std::size_t i = 0; i < route.curve.size(); i += 3)
      placement.whole.add(Box::around(route.curve[i], 0, 0));
    const auto label = styling.edge_labels.find(edge);
    if (route.label && label != styling.edge_labels.end()) {
      placement.whole.add(label_box(*route.label, label->second, styling.font_size));
    }
  }
  pack_lone_nodes(styling, placement);
  if (placement.nodes.size() != drawn_nodes(styling).size())
    cannot_draw("did not place every node");
  return placement;
}

}  // namespace sepset
