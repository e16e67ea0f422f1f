#include "sepset/io/formats/bnlearn_graph.hpp"

#include <set>

#include "sepset/data/cells.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/io/formats/csv_cells.hpp"
#include "sepset/io/formats/format_limits.hpp"

namespace sepset {
namespace {

constexpr std::string_view kModelPunctuation = "[]|:";

// Adds "child|parent:parent", and returns the child's name.
std::string_view read_bracket(std::string_view inside, DiagramBuilder& builder) {
  const auto node = [&](std::string_view name) {
    if (name.empty() || name.find_first_of(kModelPunctuation) != std::string_view::npos ||
        has_control_character(name)) {
      fail("'[{:.80}]' is neither [node] nor [node|parent:parent]", inside);
    }
    return builder.node(name);
  };
  const std::string_view name = inside.substr(0, inside.find('|'));
  const Node child = node(name);
  for (std::size_t at = name.size(); at < inside.size();) {
    const std::size_t end = inside.find(':', at + 1);
    builder.edge(node(inside.substr(at + 1, end - at - 1)), child, kArrow);
    at = end;
  }
  return name;
}

}  // namespace

bool is_model_string(std::string_view text) {
  text = trim(text);
  return text.starts_with('[') && text.ends_with(']') && text.find('{') == std::string_view::npos;
}

Diagram parse_model_string(std::string_view text) {
  text = trim(text);
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) {
    text = text.substr(1, text.size() - 2);
  }
  DiagramBuilder builder;
  std::set<std::string_view> children;
  do {
    const std::size_t end = text.find(']');
    if (!text.starts_with('[') || end == std::string_view::npos) {
      fail("expected a bracket such as [c|a:b], and found '{:.40}'", text);
    }
    const std::string_view child = read_bracket(text.substr(1, end - 1), builder);
    if (!children.insert(child).second) fail("'{}' has two brackets; merge them", child);
    text = trim(text.substr(end + 1));
  } while (!text.empty());
  Diagram diagram = std::move(builder).build(Kind::dag);
  for (const std::string& name : diagram.graph.names().all()) {
    if (!children.contains(name)) fail("the parent '{0}' has no bracket; add [{0}]", name);
  }
  return diagram;
}

std::string format_model_string(const Diagram& diagram) {
  constexpr std::string_view kFormat = "bnlearn-model";
  const Graph& graph = diagram.graph;
  if (graph.size() == 0) cannot_hold(kFormat, "a graph without nodes");
  if (const auto violation = find_violation(graph, GraphClass::dag)) {
    cannot_hold(kFormat, fmt::format("a graph that is no DAG ({})", violation->reason));
  }
  require_names_without(graph.names(), kModelPunctuation, kFormat);
  require_all_observed(diagram, kFormat);
  require_same_reading(diagram, {graph, Kind::dag}, kFormat);
  std::string text;
  for (const Node v : topological_order(graph)) {
    const NodeSet parents = graph.parents(v);
    text += fmt::format("[{}{}{}]", graph.names()[v], parents.empty() ? "" : "|",
                        join(graph.names().of(parents), ":"));
  }
  return text + '\n';
}

Diagram parse_arcs(std::string_view text) {
  DiagramBuilder builder;
  std::set<std::pair<Node, Node>> arcs;
  std::size_t width = 0;
  bool is_reversed = false;
  for_each_record(text, is_arc_header, [&](const std::vector<std::string>& cells) {
    const std::size_t count = cells.size();
    if (width == 0) {
      width = count;
      const std::string last_two =
          count < 2 ? "" : lowercase(cells[count - 2] + ',' + cells.back());
      is_reversed = last_two == "to,from";
      if (count > 3 || (last_two != "from,to" && !is_reversed)) {
        fail("a list of arcs has the columns from and to, and no others");
      }
      return;
    }
    // R's write.table numbers the rows, and leaves that column out of the header.
    if (count != width && !(count == 3 && parse_number(cells[0]))) {
      fail("the row has {}, not {}; give one arc a line", counted(count, "cell"), width);
    }
    if (cells[count - 2].empty() || cells.back().empty()) fail("a name is empty; fill it in");
    const Node left = builder.node(cells[count - 2]);
    const Node right = builder.node(cells.back());
    arcs.insert(is_reversed ? std::pair(right, left) : std::pair(left, right));
  });
  if (width == 0) fail("there is no graph: the text is empty");
  for (const auto& [from, to] : arcs) {
    builder.edge(from, to, from != to && arcs.contains({to, from}) ? kLine : kArrow);
  }
  return with_implied_kind(std::move(builder).build(std::nullopt).graph, Kind::pdag);
}

std::string format_arcs(const Diagram& diagram) {
  constexpr std::string_view kFormat = "bnlearn-arcs";
  const Graph& graph = diagram.graph;
  require_all_observed(diagram, kFormat);
  const std::vector<std::string> cells = name_cells(graph.names(), kFormat);
  std::string text = "from,to\n";
  for (Node v = 0; v < graph.size(); ++v) {
    if (graph.links(v).empty()) {
      cannot_hold(kFormat, fmt::format("the node '{}', which has no edge", graph.names()[v]));
    }
    Node previous = kNoNode;
    for (const auto& [other, ends] : graph.links(v)) {
      const auto edge = [&, link = Edge{v, other, ends}] { return graph.describe(link); };
      if (other == v || (ends != kArrow && ends != kBackArrow && ends != kLine)) {
        cannot_hold(kFormat, edge());
      }
      if (std::exchange(previous, other) == other) {
        cannot_hold(kFormat, edge() + " beside another edge of that pair");
      }
      if (ends.near == Mark::tail) text += fmt::format("{},{}\n", cells[v], cells[other]);
    }
  }
  require_same_reading(diagram, with_implied_kind(graph, Kind::pdag), kFormat);
  return text;
}

}  // namespace sepset
