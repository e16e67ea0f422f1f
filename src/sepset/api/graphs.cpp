#include "sepset/api/graphs.hpp"

#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/io/render/mark_key.hpp"
#include "sepset/simulate/random_graph.hpp"

namespace sepset::api {

std::string GraphResult::text() const { return format_graph_text(graph.diagram()); }
Json GraphResult::json() const { return graph_json(graph.diagram()); }

const OptionTable<EssentialOptions>& EssentialOptions::table() {
  static const OptionTable<EssentialOptions> rows = {
      {{"--class", Arity::optional,
        "The class to look within (default: the header's, or the narrowest that fits)", "CLASS"},
       [](auto& options, auto& value) {
         options.graph_class = kGraphClasses.parse(value.text());
       }}};
  return rows;
}

Json EssentialResult::json() const {
  Json json = GraphResult::json();
  json["class"] = kGraphClasses(graph_class);
  json["reading"] = reading;
  return json;
}

std::string EssentialResult::notes() const {
  return GraphResult::notes() + format_mark_key(graph.diagram());
}

EssentialResult essential(const GraphHandle& graph, const EssentialOptions& options,
                          const Context& /*context*/) {
  const Model& model = graph.observed_model();
  const GraphClass family = options.graph_class.value_or(default_class(model));
  Diagram diagram = graph.naming_source([&] { return essential_graph(model, family); });
  diagram.take_node_attributes(graph.diagram());
  EssentialResult result(GraphHandle(std::move(diagram)));
  result.reading = model.reading;
  result.graph_class = family;
  return result;
}

const OptionTable<ProjectOptions>& ProjectOptions::table() {
  static const OptionTable<ProjectOptions> rows = {
      {{"--to",
        Arity::required,
        "admg for the latent projection, or mag",
        "CLASS",
        {"admg", "mag"}},
       [](auto& options, auto& value) { options.to = kGraphClasses.parse(value.text()); }},
      {{"--hide", Arity::list, "Nodes that are not observed, besides those flagged [latent]",
        "NODE"},
       [](auto& options, auto& value) { options.hide = value.list(); }},
      {{"--select", Arity::list,
        "Nodes that the sample is selected on, besides those flagged [selected]", "NODE"},
       [](auto& options, auto& value) { options.select = value.list(); }}};
  return rows;
}

Json ProjectResult::json() const {
  Json json = GraphResult::json();
  json["reading"] = reading;
  return json;
}

ProjectResult project(const GraphHandle& graph, const ProjectOptions& options,
                      const Context& context) {
  if (options.to == GraphClass::admg && !options.select.empty())
    context.warn("--select has no effect with --to admg");
  const Model& model = graph.model();
  const NodeSet hidden = unite(graph.nodes(options.hide), graph.latent());
  const NodeSet selected = unite(graph.nodes(options.select), graph.selected());
  ProjectResult result(GraphHandle(
      graph.naming_source([&] { return sepset::project(model, options.to, hidden, selected); })));
  result.reading = model.reading;
  if (model.graph != graph.graph()) {
    context.warn(
        "the graph stands for a whole class, and this is the projection of one member; "
        "`essential` with --class mag on the result keeps only what the independences settle");
  }
  return result;
}

const OptionTable<RandomOptions>& RandomOptions::table() {
  static const OptionTable<RandomOptions> rows = {
      {{"--class", Arity::required, "One of " + kGraphClasses.choices(), "CLASS"},
       [](auto& options, auto& value) { options.graph_class = kGraphClasses.parse(value.text()); }},
      {{"--nodes", Arity::required, "The number of nodes", "N"},
       [](auto& options, auto& value) {
         options.nodes = value.integer(1, DiagramBuilder::kMostNodes);
       }},
      {{"--degree", Arity::required, "The average number of edges at a node", "D"},
       [](auto& options, auto& value) {
         options.degree = value.number(0, DiagramBuilder::kMostNodes);
       }}};
  return rows;
}

GraphResult random_graph(const RandomOptions& options, const Context& context) {
  Random random(context.seed);
  return GraphResult(GraphHandle(
      Diagram{sepset::random_graph(options.graph_class, options.nodes, options.degree, random),
              member_kind(options.graph_class)}));
}

GraphResult with_header(const GraphHandle& graph, const Context& context) {
  if (graph.diagram().kind) return GraphResult(graph);
  if (graph.graph().has_circles()) return GraphResult(graph.with_kind(Kind::pag));
  try {
    const Model model = read_model(graph.diagram());
    GraphResult result(graph.with_kind(member_kind(model.family)));
    if (graph.graph().has_edge_type(kLine)) result.reading = model.reading;
    return result;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_input) throw;
    context.warn(fmt::format("the result has no header, as {}", error.what()));
    return GraphResult(graph);
  }
}

const OptionTable<ConvertOptions>& ConvertOptions::table() {
  static const OptionTable<ConvertOptions> rows = {
      {{"--nodes", Arity::selection, "Keep only these nodes, and the edges among them", "NODE"},
       [](auto& options, auto& value) { options.nodes = value.list(); }}};
  return rows;
}

GraphResult convert(const GraphHandle& graph, const ConvertOptions& options,
                    const Context& context) {
  GraphResult result = with_header(graph, context);
  if (options.nodes.empty()) return result;
  result.graph = result.graph.subgraph(options.nodes);
  if (result.graph.diagram().kind != Kind::pag) return result;
  try {
    result.graph.model();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_input) throw;
    context.warn(
        "the result is no legal PAG, as marks may rest on nodes that are gone; it can be drawn "
        "and scored, and `project` gives a graph that keeps the separations");
  }
  return result;
}

}  // namespace sepset::api
