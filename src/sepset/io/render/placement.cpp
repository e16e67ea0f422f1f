#include "sepset/io/render/placement.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "sepset/data/cells.hpp"
#include "sepset/io/render/detours.hpp"
#include "sepset/io/render/dot.hpp"
#include "sepset/io/render/dot_words.hpp"
#include "sepset/io/render/graphviz.hpp"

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

}  // namespace

Placement place(const Diagram& diagram, const Styling& styling) {
  Placement placement =
      read_placement(run_graphviz("json0", dot_to_lay_out(diagram, styling)), styling);
  bend_around_nodes(styling, placement);
  for (const auto& entry : placement.nodes) placement.whole.add(entry.second);
  for (const Box& block : placement.blocks) placement.whole.add(block);
  for (const auto& [edge, route] : placement.routes) {
    for (std::size_t i = 0; i < route.curve.size(); i += 3)
      placement.whole.add(Box::around(route.curve[i], 0, 0));
    const auto label = styling.edge_labels.find(edge);
    if (route.label && label != styling.edge_labels.end()) {
      placement.whole.add(Box::around(*route.label, text_width(label->second, styling.font_size),
                                      styling.font_size));
    }
  }
  pack_lone_nodes(styling, placement);
  if (placement.nodes.size() != drawn_nodes(styling).size() ||
      placement.routes.size() != styling.strokes.size())
    cannot_draw("did not place every node and edge");
  return placement;
}

}  // namespace sepset
