#include "sepset/io/formats/format_limits.hpp"

#include "sepset/equivalence/equivalence.hpp"

namespace sepset {
namespace {

std::optional<Model> model_if_legal(const Diagram& diagram) {
  try {
    return read_model(diagram);
  } catch (const Error&) {
    return std::nullopt;
  }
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

bool reads_alike(const Diagram& diagram, const Diagram& copy) {
  const std::optional<Model> before = model_if_legal(diagram);
  if (!before) return true;
  const std::optional<Model> after = model_if_legal(copy);
  return after && (before->graph == after->graph || !equivalent(*before, *after).witness);
}

void require_same_reading(const Diagram& diagram, std::optional<Kind> with_lines,
                          std::string_view format) {
  const Diagram copy = with_implied_kind(diagram.graph, with_lines);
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
