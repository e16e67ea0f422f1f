#include "sepset/io/render/effect_styles.hpp"

#include "sepset/causal/adjustment.hpp"

namespace sepset {
namespace {

// The set's verdict, and the paths that carry the effect or bias it. The member's edges are drawn
// as the diagram's.
void style_paths(const Diagram& diagram, const Adjustment& adjustment, Styling& styling) {
  const TimeSlices& time = adjustment.graph().time();
  const auto restyle = [&](const std::vector<Edge>& edges, Stroke stroke, std::string_view look,
                           std::string_view meaning) {
    for (const auto& [a, b, ends] : edges) {
      auto drawn = styling.strokes.find(Edge{a, b, ends}.canonical());
      if (drawn == styling.strokes.end() && !(ends == kBidirected && time.both_past(a, b)))
        drawn =
            styling.strokes.find(Edge{a, b, diagram.graph.ends(a, b).value_or(ends)}.canonical());
      if (drawn == styling.strokes.end()) continue;
      stroke.head = drawn->second.head;
      drawn->second = stroke;
      styling.key.add(look, meaning, kLine, stroke);
    }
  };
  const NodeSet adjusted = diagram.flagged("adjusted");
  const bool is_valid = adjustment.is_valid(adjusted);
  const std::vector<Edge> causal = adjustment.causal_edges();
  const std::vector<Edge> open = adjustment.biasing_edges(adjusted);
  std::vector<Edge> closed;
  std::ranges::set_difference(adjustment.biasing_edges({}), open, std::back_inserter(closed));
  for (auto& [edge, stroke] : styling.strokes) stroke.colour = colour::kGrey;
  restyle(closed, {.colour = colour::kBlack, .line = "dotted", .width = 1.8}, "dotted, black",
          "a path that would bias, but is closed by adjusting");
  restyle(causal, {.colour = colour::kBlue, .width = 2.6}, "thick, blue",
          !adjustment.is_amenable()           ? "unsettled, and the effect depends on it"
          : adjustment.graph().is_one_graph() ? "a causal path"
                                              : "a possibly causal path");
  restyle(open, {.colour = colour::kVermilion, .line = "dashed", .width = 2.6}, "dashed, orange",
          "an open path that biases");
  styling.key.add({is_valid ? "The set is valid" : "The set is not valid",
                   fmt::format("adjusting for {} {} the {} effect",
                               adjusted.empty() ? "nothing" : "the dark boxes",
                               is_valid ? "gives" : "does not give",
                               adjustment.query().direct ? "direct" : "total")});
}

}  // namespace

bool style_effect(const Diagram& diagram, Styling& styling) {
  const auto effect = diagram.attributes.find("effect");
  const AdjustmentQuery query{diagram.flagged("exposure"), diagram.flagged("outcome"),
                              effect != diagram.attributes.end() && effect->second == "direct"};
  if (query.exposures.empty() || query.outcomes.empty()) return false;
  try {
    const CausalGraph graph(diagram);
    Styling marked = styling;
    for (const Edge& edge : diagram.graph.edges()) {
      const auto [a, b] = marked.time.latest(edge.from, edge.to);
      marked.strokes[edge] = marked.strokes.at(Edge{a, b, edge.ends}.canonical());
    }
    marked.time = {};
    style_paths(diagram, Adjustment(graph, query), marked);
    styling = std::move(marked);
    return true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_input) throw;
    return false;
  }
}

}  // namespace sepset
