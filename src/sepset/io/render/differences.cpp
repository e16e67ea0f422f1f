#include "sepset/io/render/differences.hpp"

#include "sepset/io/render/dot_words.hpp"

namespace sepset {
namespace {

struct Difference {
  std::string_view name;
  Stroke stroke;
  std::string_view look;
  std::string_view meaning;
};

constexpr Difference kDifferences[] = {
    {"", {.colour = colour::kGrey}, "thin, grey", "in both graphs"},
    {"missing",
     {.colour = colour::kBlue, .line = "dashed", .width = 2},
     "dashed, blue",
     "missing: only in the true graph"},
    {"extra",
     {.colour = colour::kVermilion, .width = 2.6},
     "thick, orange",
     "extra: only in the learned graph"},
    {"changed",
     {.colour = colour::kBlack, .line = "dotted", .width = 2.2},
     "dotted, black",
     "changed: drawn as it was learned, with the true edge beside it"},
};

}  // namespace

Diagram difference(const Diagram& truth, const Diagram& learned) {
  require_same_nodes(truth.graph.names(), learned.graph.names());
  const std::vector<Edge> true_edges = truth.graph.edges();
  std::vector<Edge> edges = learned.graph.edges();
  std::multimap<Pair, Edge> lost;
  for (const Edge& edge : true_edges) {
    if (!std::ranges::binary_search(edges, edge)) lost.emplace(pair_of(edge.from, edge.to), edge);
  }
  Diagram both;
  for (const Edge& edge : edges) {
    if (std::ranges::binary_search(true_edges, edge)) continue;
    const auto replaced = lost.extract(pair_of(edge.from, edge.to));
    both.edge_attributes[edge]["difference"] = replaced ? "changed" : "extra";
    if (!replaced) continue;
    const Edge& old = replaced.mapped();
    both.edge_attributes[edge]["true"] =
        symbol(old.from == edge.from ? old.ends : old.ends.reversed());
  }
  for (const auto& [pair, edge] : lost) {
    both.edge_attributes[edge]["difference"] = "missing";
    edges.push_back(edge);
  }
  both.graph = Graph(truth.graph.names(), edges);
  both.take_node_attributes(truth.flagged("pos").empty() ? learned : truth);
  both.attributes["difference"] = "";
  return both;
}

std::string true_edge_label(const Diagram& diagram, const Edge& edge, const Styling& styling) {
  const std::string* type = diagram.attribute(edge, "true");
  const std::optional<Ends> ends = type == nullptr ? std::nullopt : parse_symbol(*type);
  if (!ends) return {};
  const Edge truth = Edge{edge.from, edge.to, *ends}.canonical();
  const std::string text = with_glyphs(fmt::format("true: {}", symbol(truth.ends)));
  return ends->near == ends->far ? text : text + " " + styling.nodes[truth.to].label;
}

void style_differences(const Diagram& diagram, Styling& styling) {
  styling.key.title = "The learned graph against the true one";
  for (const Difference& kind : kDifferences) {
    for (auto& [edge, stroke] : styling.strokes) {
      const std::string* name = diagram.attribute(edge, "difference");
      if ((name == nullptr ? "" : *name) != kind.name) continue;
      stroke = kind.stroke;
      styling.key.add(kind.look, kind.meaning, kLine, stroke);
    }
  }
}

}  // namespace sepset
