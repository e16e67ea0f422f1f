#include "sepset/io/render/styling.hpp"

#include <cmath>

#include "sepset/causal/adjustment.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/equivalence/edge_types.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/io/render/layout.hpp"
#include "sepset/io/render/mark_key.hpp"

namespace sepset {
namespace {

constexpr std::string_view kBlue = "#0072b2";
constexpr std::string_view kGreen = "#009e73";
constexpr std::string_view kGrey = "#8c8c8c";
constexpr std::string_view kPaleGrey = "#b4b4b4";
constexpr std::string_view kPurple = "#cc79a7";
constexpr std::string_view kVermilion = "#d55e00";

struct Difference {
  std::string_view name;
  Stroke stroke;
  std::string_view look;
  std::string_view meaning;
};

constexpr Difference kDifferences[] = {
    {"", {.colour = kGrey}, "thin, grey", "in both graphs"},
    {"missing",
     {.colour = kBlue, .line = "dashed", .width = 2},
     "dashed, blue",
     "missing: only in the true graph"},
    {"extra",
     {.colour = kVermilion, .width = 2.6},
     "thick, orange",
     "extra: only in the learned graph"},
    {"changed",
     {.colour = "#000000", .line = "dotted", .width = 2.6},
     "dotted, black",
     "changed: the edge as it was learned"},
    {"replaced",
     {.colour = kPurple, .head = "onormal", .width = 1.4},
     "pink, hollow head",
     "changed: the true edge"},
};

// The edges in fixed wording, as they are drawn.
std::string with_glyphs(std::string text) {
  constexpr std::pair<std::string_view, std::string_view> kGlyphs[] = {
      {"<->", "↔"}, {"->", "→"}, {"<-", "←"}, {"--", "—"}, {"@-@", "o—o"}, {"@", "o"}};
  for (const auto& [plain, glyph] : kGlyphs) {
    for (std::size_t i = 0; (i = text.find(plain, i)) != std::string::npos;) {
      text.replace(i, plain.size(), glyph);
    }
  }
  return text;
}

void explain(Styling& styling, std::string_view look, std::string_view meaning) {
  if (std::ranges::any_of(styling.key, [&](const auto& row) { return row[0] == look; })) return;
  styling.key.push_back({std::string(look), with_glyphs(std::string(meaning))});
}

void style_differences(const Diagram& diagram, Styling& styling) {
  styling.title = "The learned graph against the true one";
  for (const Difference& kind : kDifferences) {
    for (auto& [edge, stroke] : styling.strokes) {
      const std::string* name = diagram.attribute(edge, "difference");
      if ((name == nullptr ? "" : *name) != kind.name) continue;
      stroke = kind.stroke;
      explain(styling, kind.look, kind.meaning);
    }
  }
}

// An illegal graph stands for no class, so nothing is determined.
std::map<Pair, std::vector<Ends>> learned_types(const Diagram& diagram, const TimeSlices& time) {
  try {
    if (!time.empty()) {
      const Model model = read_model(diagram);
      const Graph member(model.graph.names(), time.distinct_edges(model.graph));
      const Knowledge order(member.names(), {}, time);
      if (order.is_obeyed_by(member)) return types_across_class(member, model.family, order);
    }
    const Model model = read_model({diagram.without_assumptions(), diagram.kind});
    return types_across_class(model, model.family);
  } catch (const Error&) {
    return {};
  }
}

void style_unshared_arrows(const Diagram& diagram, Styling& styling) {
  auto types = learned_types(diagram, styling.time);
  for (auto& [edge, stroke] : styling.strokes) {
    if (edge.ends != kArrow || diagram.attribute(edge, "assumed") != nullptr ||
        diagram.attribute(edge, "experiment") != nullptr)
      continue;
    const std::size_t count = types[pair_of(edge.from, edge.to)].size();
    if (count == 1) {
      explain(styling, "filled head", "every equivalent graph has this very edge");
    } else if (count > 1) {
      stroke.head = "onormal";
      explain(styling, "hollow head", "some equivalent graph has an edge of another type here");
    } else {
      stroke.head = "onormal";
      stroke.colour = kGrey;
      explain(styling, "hollow head, grey", "not determined whether all equivalent graphs have it");
    }
  }
}

void style_marks(const Diagram& diagram, Styling& styling) {
  const MarkKey key = mark_key(diagram);
  styling.title = key.title;
  for (const auto& [ends, meaning] : key.entries) {
    explain(styling, with_glyphs(fmt::format("A {} B", symbol(ends))), meaning);
  }
  for (auto& [edge, stroke] : styling.strokes) {
    if (edge.ends == kBidirected) stroke.colour = kVermilion;
  }
  if (key.arrows_may_vary && diagram.graph.has_edge_type(kArrow)) {
    style_unshared_arrows(diagram, styling);
  }
}

void style_assumptions(const Diagram& diagram, Styling& styling) {
  for (auto& [edge, stroke] : styling.strokes) {
    if (diagram.attribute(edge, "assumed") == nullptr) {
      if (diagram.attribute(edge, "experiment") == nullptr) continue;
      stroke.colour = kGreen;
      explain(styling, "solid, green", "settled by the experiments");
      continue;
    }
    stroke = {.colour = kGreen, .line = "dashed"};
    explain(styling, "dashed, green", "assumed from the knowledge, not learned");
  }
}

void style_support(const Diagram& diagram, Styling& styling) {
  constexpr double kThinnest = 0.2;
  constexpr double kThickest = 2.1;
  for (auto& [edge, stroke] : styling.strokes) {
    const std::string* text = diagram.attribute(edge, "support");
    if (text == nullptr) continue;
    const std::optional<double> share = parse_number(*text);
    if (!share || !(*share >= 0 && *share <= 1)) {
      fail("the attribute `support` of {} must be a number from 0 to 1, not '{}'",
           diagram.graph.describe(edge), *text);
    }
    stroke.width = std::lerp(kThinnest, kThickest, *share);
    explain(styling, "thickness", "support: the share of bootstrap graphs that join the pair");
  }
}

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
      explain(styling, look, meaning);
    }
  };
  const NodeSet adjusted = diagram.flagged("adjusted");
  const bool is_valid = adjustment.is_valid(adjusted);
  const std::vector<Edge> causal = adjustment.causal_edges();
  const std::vector<Edge> open = adjustment.biasing_edges(adjusted);
  std::vector<Edge> closed;
  std::ranges::set_difference(adjustment.biasing_edges({}), open, std::back_inserter(closed));
  for (auto& [edge, stroke] : styling.strokes) stroke.colour = kGrey;
  restyle(closed, {.colour = "#000000", .line = "dotted", .width = 1.8}, "dotted, black",
          "a path that would bias, but is closed by adjusting");
  restyle(causal, {.colour = kBlue, .width = 2.6}, "thick, blue",
          !adjustment.is_amenable()           ? "unsettled, and the effect depends on it"
          : adjustment.graph().is_one_graph() ? "a causal path"
                                              : "a possibly causal path");
  restyle(open, {.colour = kVermilion, .line = "dashed", .width = 2.6}, "dashed, orange",
          "an open path that biases");
  explain(styling, is_valid ? "valid" : "not valid",
          fmt::format("adjusting for {} {} the {} effect",
                      adjusted.empty() ? "nothing" : "the dark boxes",
                      is_valid ? "gives" : "does not give",
                      adjustment.query().direct ? "direct" : "total"));
}

// Returns false unless the flags put a question that has an answer. It shows each node of a time
// series, since a question may name any.
bool style_effect(const Diagram& diagram, Styling& styling) {
  const auto effect = diagram.attributes.find("effect");
  const AdjustmentQuery query{diagram.flagged("exposure"), diagram.flagged("outcome"),
                              effect != diagram.attributes.end() && effect->second == "direct"};
  if (query.exposures.empty() || query.outcomes.empty()) return false;
  try {
    const CausalGraph graph(diagram);
    Styling marked = styling;
    style_marks(diagram, marked);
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

void style_lags(Styling& styling) {
  for (auto& [edge, stroke] : styling.strokes) {
    if (styling.time.lag(edge.from) == 0) continue;
    explain(styling, "number", "the lag: the edge starts so many steps earlier");
    if (styling.time.variable(edge.from) != edge.to || stroke.colour != Stroke{}.colour) continue;
    stroke.colour = kPaleGrey;
    explain(styling, "pale loop", "a variable depends on its own past");
  }
}

void group_chain_components(const Diagram& diagram, Styling& styling) {
  constexpr std::array kChainKinds = {Kind::pdag, Kind::amp, Kind::mvr, Kind::mamp};
  const Kind kind = diagram.kind.value_or(diagram.graph.has_circles() ? Kind::pag : Kind::mamp);
  if (std::ranges::count(kChainKinds, kind) == 0) return;
  const std::size_t present = diagram.graph.size() - styling.time.past().size();
  for (NodeSet& nodes : group_by(components(diagram.graph, kSideways))) {
    if (nodes.size() > 1 && nodes.size() < present && !styling.time.is_past(nodes[0])) {
      styling.groups.push_back(std::move(nodes));
    }
  }
  if (styling.groups.empty()) return;
  explain(styling, is_layered(diagram) ? "shaded area" : "yellow nodes",
          "a chain component: nodes that edges without a direction connect");
}

}  // namespace

Styling style_of(const Diagram& diagram) {
  Styling styling;
  styling.time = TimeSlices(diagram);
  for (const Edge& edge : styling.time.distinct_edges(diagram.graph)) styling.strokes[edge] = {};
  if (diagram.attributes.contains("difference")) {
    style_differences(diagram, styling);
  } else if (!style_effect(diagram, styling)) {
    style_marks(diagram, styling);
    style_assumptions(diagram, styling);
    style_support(diagram, styling);
    group_chain_components(diagram, styling);
  }
  style_lags(styling);
  for (const NodeLook& look : kNodeLooks) {
    if (!diagram.flagged(std::string(look.flag)).empty()) explain(styling, look.look, look.meaning);
  }
  return styling;
}

Diagram difference(const Diagram& truth, const Diagram& learned) {
  require_same_nodes(truth.graph.names(), learned.graph.names());
  std::vector<Edge> edges = truth.graph.edges();
  const std::vector<Edge> learned_edges = learned.graph.edges();
  Diagram both;
  for (const Edge& edge : edges) {
    if (std::ranges::binary_search(learned_edges, edge)) continue;
    both.edge_attributes[edge]["difference"] =
        learned.graph.adjacent(edge.from, edge.to) ? "replaced" : "missing";
  }
  for (const Edge& edge : learned_edges) {
    if (std::ranges::binary_search(edges, edge)) continue;
    both.edge_attributes[edge]["difference"] =
        truth.graph.adjacent(edge.from, edge.to) ? "changed" : "extra";
  }
  edges.insert(edges.end(), learned_edges.begin(), learned_edges.end());
  both.graph = Graph(truth.graph.names(), edges);
  both.take_node_attributes(truth.flagged("pos").empty() ? learned : truth);
  both.attributes["difference"] = "";
  return both;
}

}  // namespace sepset
