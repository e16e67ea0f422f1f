#include "sepset/equivalence/model.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/equivalence.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/equivalence/projection.hpp"

namespace sepset {
namespace {

Model model_of(Graph graph, GraphClass family) {
  return {std::move(graph), family, std::string(traits_of(family).reading)};
}

// A MAG with the separations of `source`, which it remembers.
Model mag_model(Graph mag, Model source, std::string_view remark) {
  Model model{std::move(mag), GraphClass::mag, source.reading + std::string(remark)};
  model.source = std::make_shared<const Model>(std::move(source));
  return model;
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
  for (const ClassTraits& traits : kClassTraits) {
    if (belongs_to(graph, traits.value)) return model_of(graph, traits.value);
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

Model read_pag(const Graph& graph) {
  if (const auto fault = why_not_pag(graph)) fail("the graph is not a legal PAG: {}", *fault);
  return {mag_of(graph).value(), GraphClass::mag, "PAG"};  // NOLINT(*-optional-access): it is legal
}

// The only candidate for a MAG with a chain graph's separations.
std::optional<Graph> mag_of_chain_graph(const Model& model) {
  if (auto member = triplex_equivalent(model.graph, GraphClass::mvr)) return member;
  return mag_of(pag_of_chain_graph(model.graph, model.family));
}

[[noreturn]] void fail_outside_class(const Model& model, GraphClass family) {
  fail("no graph of class {} has the separations of this {}: {}", kGraphClasses(family),
       model.reading, find_violation(model.graph, family).value_or(Violation{}).reason);
}

// Takes a member that has the marks in place of the model's own, if resolving the rest gives one.
Model with_assumed_marks(Model model, const Graph& marked) {
  const bool is_chain = is_chain_class(model.family);
  for (const std::optional<Graph>& member : {is_chain ? std::optional(marked) : mag_of(marked),
                                             is_chain ? extend_lines(marked) : std::nullopt}) {
    if (!member || !belongs_to(*member, model.family)) continue;
    if (!equivalent(model, {*member, model.family, {}}).witness)
      return {*member, model.family, model.reading};
  }
  model.reading += ", without its assumed marks";
  return model;
}

Model read_under(const Graph& graph, std::optional<Kind> header) {
  if (!header) return graph.has_circles() ? read_pag(graph) : read_by_edges(graph);
  switch (*header) {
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
  return read_pag(graph);
}

// A `pdag` with `<->` edges has no CPDAG, and all its marks are the user's own.
StandsFor pdag_stands_for(const Model& model) {
  const Graph& written = written_graph(model);
  if (model.family != GraphClass::dag) {
    return written.has_edge_type(kLine) ? StandsFor::class_with_knowledge : StandsFor::one_graph;
  }
  const Graph cpdag = essential_of(model.graph, GraphClass::dag);
  for (const Edge& edge : written.edges()) {
    if (edge.ends == kArrow && cpdag.ends(edge.from, edge.to) != kArrow) {
      return StandsFor::class_with_knowledge;
    }
  }
  return StandsFor::equivalence_class;
}

}  // namespace

Model read_model(const Diagram& diagram) {
  const bool has_assumed_marks = diagram.has_assumptions();
  // Only in a `pdag` do assumed marks always leave a graph of the same kind.
  Model model = diagram.kind != Kind::pdag && has_assumed_marks
                    ? with_assumed_marks(read_under(diagram.without_assumptions(), diagram.kind),
                                         diagram.graph)
                    : read_under(diagram.graph, diagram.kind);
  if (diagram.attributes.contains("lags"))
    model.reading += " of a time series, cut off at its lags";
  model.header = diagram.kind;
  model.has_assumed_marks = has_assumed_marks;
  if (model.graph != diagram.graph) model.written = std::make_shared<const Graph>(diagram.graph);
  return model;
}

const Model& drawn_model(const Model& model) {
  return model.source ? drawn_model(*model.source) : model;
}

const Graph& written_graph(const Model& model) {
  const Model& drawn = drawn_model(model);
  return drawn.written ? *drawn.written : drawn.graph;
}

StandsFor stands_for(const Model& model) {
  const Model& drawn = drawn_model(model);
  if (drawn.has_assumed_marks) return StandsFor::class_with_knowledge;
  if (drawn.header == Kind::pdag) return pdag_stands_for(drawn);
  const Graph& written = written_graph(drawn);
  const bool has_chain_header =
      drawn.header && drawn.header != Kind::dag && is_chain_class(drawn.family);
  const bool is_class = has_chain_header ? reads_as_essential(written, drawn.family)
                                         : drawn.header == Kind::pag || written.has_circles();
  return is_class ? StandsFor::equivalence_class : StandsFor::one_graph;
}

Model read_observed_model(const Diagram& diagram) {
  Model model = read_model(diagram);
  const NodeSet hidden = diagram.flagged("latent");
  const NodeSet selected = diagram.flagged("selected");
  if (hidden.empty() && selected.empty()) return model;
  Graph mag = project(model, GraphClass::mag, subtract(hidden, selected), selected).graph;
  Model observed =
      mag_model(std::move(mag), std::move(model), " without its latent and selected nodes");
  observed.selected = selected;
  return observed;
}

Model maximal(Model model) {
  if (is_maximal(model)) return model;
  Graph mag = to_mag(model.graph);
  return mag_model(std::move(mag), std::move(model), "");
}

std::optional<Graph> one_member(const Model& model, GraphClass family) {
  if (!is_maximal(family)) fail("choose the class mamp, amp, mvr, dag or mag");
  if (!is_maximal(model)) return one_member(maximal(model), family);
  if (family == model.family || belongs_to(model.graph, family)) return model.graph;
  std::optional<Graph> member =
      is_chain_class(family) ? triplex_equivalent(model.graph, family) : mag_of_chain_graph(model);
  if (member && equivalent(model, {*member, family, {}}).witness) return std::nullopt;
  return member;
}

Graph as_mag(const Model& model) {
  std::optional<Graph> mag = one_member(model, GraphClass::mag);
  if (!mag) fail_outside_class(model, GraphClass::mag);
  return std::move(*mag);
}

Model with_heads(Model model) {
  if (!is_chain_class(model.family) || belongs_to(model.graph, GraphClass::admg)) return model;
  Graph mag = as_mag(model);
  return mag_model(std::move(mag), std::move(model), ", through an equivalent MAG");
}

Diagram project(const Model& model, GraphClass target, const NodeSet& hidden,
                const NodeSet& selected) {
  const Graph& graph = model.graph;
  if (target == GraphClass::admg) {
    require_class(graph, GraphClass::admg);
    return {latent_projection(graph, hidden), member_kind(target)};
  }
  if (target != GraphClass::mag)
    fail("a projection is to admg or mag, not {}", kGraphClasses(target));
  if (const NodeSet both = intersect(hidden, selected); !both.empty()) {
    fail("'{}' is both hidden and selected; a selected node is never observed, so select it only",
         graph.names()[both[0]]);
  }
  return {to_mag(is_chain_class(model.family) ? as_mag(model) : graph, hidden, selected),
          Kind::mag};
}

Diagram essential_graph(const Model& model, GraphClass family) {
  const std::optional<Graph> member = one_member(model, family);
  if (!member) fail_outside_class(model, family);
  return {essential_of(*member, family), essential_kind(family)};
}

GraphClass default_class(const Model& model) {
  return is_chain_class(model.family) ? model.family : GraphClass::mag;
}

}  // namespace sepset
