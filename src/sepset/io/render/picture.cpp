#include "sepset/io/render/picture.hpp"

#include <sstream>

#include "sepset/io/render/dot.hpp"
#include "sepset/platform/process.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

[[noreturn]] void cannot_draw(std::string_view cause) {
  fail(ErrorKind::environment,
       "Graphviz could not draw the graph; write a .dot or .graph file instead. `dot` {}", cause);
}

std::string run_dot(const std::string& option, std::string_view source) {
  ProgramRun run = run_program({"dot", option}, source, throw_if_cancelled);
  if (!run.why_not_started.empty()) {
    fail(ErrorKind::environment,
         "pictures need Graphviz, and its program `dot` cannot be run ({}); install the package "
         "graphviz, or write a .dot file",
         run.why_not_started);
  }
  if (run.signal != 0) cannot_draw(fmt::format("was ended by signal {}", run.signal));
  if (run.exit_status == 0 && (source.empty() || !run.output.empty())) return std::move(run.output);
  cannot_draw(run.errors.empty() ? "failed without a message"
                                 : fmt::format("said: {:.500}", trim(run.errors)));
}

void require_drawable(const Graph& graph) {
  if (!is_drawable(graph)) {
    fail(
        "the graph has {} and {}, and a picture takes at most {} of each; write a .dot file, and "
        "lay it out with Graphviz yourself",
        counted(graph.size(), "node"), counted(graph.edge_count(), "edge"), kMostDrawn);
  }
}

}  // namespace

std::string draw(const Diagram& diagram, const std::string& type) {
  require_drawable(diagram.graph);
  return run_dot("-T" + type, format_dot(diagram));
}

std::string draw_without_key(const Diagram& diagram, const Styling& styling) {
  require_drawable(diagram.graph);
  const std::string file = run_dot("-Tsvg", format_dot_without_key(diagram, styling));
  const std::size_t start = file.find("<svg");
  if (start == std::string::npos) cannot_draw("gave no SVG");
  return file.substr(start);
}

Diagram laid_out(Diagram diagram) {
  constexpr double kPointsPerInch = 72;
  require_drawable(diagram.graph);
  const Styling styling = style_of(diagram);
  std::istringstream lines(run_dot("-Tplain", format_dot_without_key(diagram, styling)));
  Node placed = 0;
  for (std::string line; std::getline(lines, line);) {
    constexpr std::string_view kStart = "node n";  // then the number, x and y
    if (!line.starts_with(kStart)) continue;
    std::istringstream fields(line.substr(kStart.size()));
    Node v = 0;
    double x = 0;
    double y = 0;
    if (fields >> v >> x >> y) ++placed;
    diagram.node_attributes[v]["pos"] =
        fmt::format("{:.1f},{:.1f}", x * kPointsPerInch, -y * kPointsPerInch);
  }
  for (const Node v : styling.time.past()) {
    if (styling.time.lag(v) == 0) continue;
    diagram.node_attributes[v]["pos"] = diagram.node_attributes[styling.time.variable(v)]["pos"];
    ++placed;
  }
  if (placed != diagram.graph.size()) cannot_draw("did not place every node");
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

void require_graphviz() { run_dot("-V", ""); }

}  // namespace sepset
