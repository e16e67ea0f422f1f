#include "sepset/io/formats/format_limits.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/equivalence.hpp"
#include "sepset/equivalence/orientation.hpp"

namespace sepset {
namespace {

std::optional<Model> model_if_legal(const Diagram& diagram) {
  try {
    return read_model(diagram);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool is_closed_pdag(const Graph& graph) {
  if (!graph.has_edge_type(kLine)) return false;
  const std::optional<Graph> member = extend_lines(graph);
  if (!member || !belongs_to(*member, GraphClass::dag) ||
      member->edge_count() != graph.edge_count()) {
    return false;
  }
  std::vector<std::pair<Node, Node>> arrows;
  for (const Edge& edge : graph.edges()) {
    if (edge.ends == kArrow) arrows.emplace_back(edge.from, edge.to);
  }
  if (arrows.empty()) return true;
  const Graph skeleton = graph.skeleton();
  Blocks blocks(skeleton, triplexes_of(*member), GraphClass::dag);
  blocks.assume(arrows);
  return blocks.to_graph() == graph;
}

}  // namespace

void cannot_hold(std::string_view format, std::string_view what) {
  fail("the format {} cannot hold {}; write it as text or json", format, what);
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7f; });
}

void require_names_without(const Names& names, std::string_view characters,
                           std::string_view format) {
  for (const std::string& name : names.all()) {
    if (has_control_character(name)) {
      cannot_hold(format, fmt::format("the control character in the name {:?}", name));
    }
    if (const std::size_t at = name.find_first_of(characters); at != std::string::npos) {
      cannot_hold(format, fmt::format("the '{}' in the name '{}'", name[at], name));
    }
  }
}

void require_all_observed(const Diagram& diagram, std::string_view format) {
  for (const std::string flag : {"latent", "selected"}) {
    const NodeSet nodes = diagram.flagged(flag);
    if (nodes.empty()) continue;
    cannot_hold(format,
                fmt::format("the flag `{}` of {}", flag, listing(diagram.graph.names().of(nodes))));
  }
}

Diagram with_implied_kind(Graph graph, std::optional<Kind> with_lines) {
  Diagram diagram{std::move(graph)};
  if (diagram.graph.has_edge_type(kLine)) diagram.kind = with_lines;
  if (diagram.graph.has_circles()) diagram.kind = Kind::pag;
  return diagram;
}

Diagram with_evident_kind(Graph graph) {
  Diagram diagram = with_implied_kind(std::move(graph), std::nullopt);
  if (!diagram.kind && is_closed_pdag(diagram.graph)) diagram.kind = Kind::pdag;
  return diagram;
}

bool reads_alike(const Diagram& diagram, const Diagram& copy) {
  const std::optional<Model> before = model_if_legal(diagram);
  if (!before) return true;
  const std::optional<Model> after = model_if_legal(copy);
  return after && (before->graph == after->graph || !equivalent(*before, *after).witness);
}

void require_same_reading(const Diagram& diagram, const Diagram& copy, std::string_view format) {
  if (reads_alike(diagram, copy)) return;
  if (diagram.without_assumptions() != diagram.graph) {
    cannot_hold(format, "which marks were assumed, and without that the learned class is lost");
  }
  cannot_hold(format, fmt::format("this {}: it would be read {}, and lose its separations",
                                  read_model(diagram).reading,
                                  copy.kind ? fmt::format("as `{}`", kKinds(*copy.kind))
                                            : "without its header"));
}

}  // namespace sepset
