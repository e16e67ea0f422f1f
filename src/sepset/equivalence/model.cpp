#include "sepset/equivalence/model.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/essential.hpp"

namespace sepset {
namespace {

Model model_of(Graph graph, GraphClass family) {
  constexpr std::array kReadings = {
      "DAG", "AMP chain graph", "MVR chain graph", "MAMP chain graph", "MAG", "ancestral graph",
      "ADMG"};
  return {std::move(graph), family, kReadings[static_cast<std::size_t>(family)]};
}

// The first of these classes that fits; the error explains the last.
Model first_fit(const Graph& graph, Kind kind, std::initializer_list<GraphClass> classes) {
  std::optional<Violation> violation;
  for (const GraphClass family : classes) {
    violation = find_violation(graph, family);
    if (!violation) return model_of(graph, family);
  }
  fail("the graph does not fit its header `{}`: {}; mend the edges, or change the header",
       kKinds(kind), violation ? violation->reason : "");
}

Model read_by_edges(const Graph& graph) {
  for (std::size_t i = 0; i < kGraphClasses.words.size(); ++i) {
    const auto family = static_cast<GraphClass>(i);
    if (belongs_to(graph, family)) return model_of(graph, family);
  }
  const auto reason = [&](GraphClass family) {
    return find_violation(graph, family).value_or(Violation{}).reason;
  };
  if (!graph.has_edge_type(kLine)) {
    fail("the graph belongs to no class: it has {}", reason(GraphClass::admg));
  }
  fail("the graph belongs to no class. As a chain graph: {}. As an ancestral graph: {}",
       reason(GraphClass::mamp), reason(GraphClass::ancestral));
}

Model read_pdag(const Graph& graph) {
  if (!graph.has_edge_type(kLine)) {
    return first_fit(graph, Kind::pdag, {GraphClass::dag, GraphClass::admg});
  }
  const std::optional<Graph> member = extend_lines(graph);
  if (!member) {
    fail(
        "the graph does not fit its header `pdag`: its -- edges cannot be directed without a "
        "cycle or a new collider; if they are symmetric relations, use the header `mamp`");
  }
  Model model = first_fit(*member, Kind::pdag, {GraphClass::dag, GraphClass::admg});
  model.reading = "partially directed " + model.reading;
  return model;
}

Model read_mvr(const Graph& graph) {
  if (graph.has_edge_type(kLine) && belongs_to(graph, GraphClass::mamp)) {
    if (auto member = triplex_equivalent(graph, GraphClass::mvr)) {
      return {std::move(*member), GraphClass::mvr, "essential graph of MVR chain graphs"};
    }
  }
  return first_fit(graph, Kind::mvr, {GraphClass::mvr});
}

}  // namespace

Model read_model(const Diagram& diagram) {
  const Graph& graph = diagram.graph;
  if (!diagram.kind) return read_by_edges(graph);
  switch (*diagram.kind) {
    case Kind::dag:
      return first_fit(graph, Kind::dag, {GraphClass::dag, GraphClass::admg});
    case Kind::pdag:
      return read_pdag(graph);
    case Kind::mag:
      return first_fit(graph, Kind::mag, {GraphClass::mag, GraphClass::ancestral});
    case Kind::mamp:
      return first_fit(graph, Kind::mamp, {GraphClass::mamp});
    case Kind::amp:
      return first_fit(graph, Kind::amp, {GraphClass::amp});
    case Kind::mvr:
      return read_mvr(graph);
    case Kind::pag:
      break;
  }
  fail("PAGs are not supported");
}

Diagram essential_graph(const Model& model, GraphClass family) {
  const Graph& graph = model.graph;
  if (!is_chain_class(family)) fail("essential graphs exist for mamp, amp, mvr and dag");
  if (!is_chain_class(model.family)) require_class(graph, family);
  if (family != model.family && !triplex_equivalent(graph, family)) require_class(graph, family);
  return {orient(graph, triplexes_of(graph), family), essential_kind(family)};
}

GraphClass default_class(const Model& model) {
  return is_chain_class(model.family) ? model.family : GraphClass::mag;
}

}  // namespace sepset
