#include "sepset/io/render/styling.hpp"

#include <cmath>

#include "sepset/equivalence/edge_types.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/io/render/differences.hpp"
#include "sepset/io/render/dot_words.hpp"
#include "sepset/io/render/edge_measures.hpp"
#include "sepset/io/render/effect_styles.hpp"
#include "sepset/io/render/layout.hpp"
#include "sepset/io/render/mark_key.hpp"
#include "sepset/io/render/node_styles.hpp"

namespace sepset {
namespace {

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

// A head is filled only if each graph of the class is known to have that very arrow.
void style_marks(const Diagram& diagram, const MarkKey& marks, Styling& styling) {
  const bool arrows_vary = marks.arrows_may_vary && diagram.graph.has_edge_type(kArrow);
  auto types =
      arrows_vary ? learned_types(diagram, styling.time) : std::map<Pair, std::vector<Ends>>();
  for (auto& [edge, stroke] : styling.strokes) {
    if (edge.ends == kBidirected) stroke.colour = colour::kVermilion;
    if (arrows_vary && edge.ends == kArrow && types[pair_of(edge.from, edge.to)].size() != 1)
      stroke.head = Head::hollow;
  }
}

void style_assumptions(const Diagram& diagram, Styling& styling) {
  for (auto& [edge, stroke] : styling.strokes) {
    if (diagram.attribute(edge, "experiment") != nullptr) stroke.head = Head::doubled;
    if (diagram.attribute(edge, "assumed") != nullptr) stroke.head = Head::barred;
  }
}

// The rows for the ends that the strokes have in the end. Each look has one meaning.
std::vector<KeyRow> mark_rows(const MarkKey& marks, const Styling& styling) {
  Key key;
  const auto add = [&](std::optional<Ends> type, Head head, std::string_view look,
                       std::string_view meaning) {
    const auto found = std::ranges::find_if(styling.strokes, [&](const auto& entry) {
      const Ends ends = entry.first.ends;
      return type ? ends == *type && (ends != kArrow || entry.second.head == head)
                  : entry.second.head == head;
    });
    if (found == styling.strokes.end()) return;
    const Ends ends = type.value_or(found->first.ends == kLine ? kLine : kArrow);
    key.add({with_glyphs(std::string(look)),
             with_glyphs(std::string(meaning)),
             {{ends, {.head = head}}},
             type.has_value()});
  };
  for (const auto& [ends, meaning] : marks.entries) {
    if (ends == kArrow && marks.arrows_may_vary) {
      add(ends, Head::filled, "A -> B, filled head", kPredictor);
      add(ends, Head::hollow, "A -> B, hollow head", meaning);
    } else {
      add(ends, Head::filled, fmt::format("A {} B", symbol(ends)), meaning);
    }
  }
  add({}, Head::barred, "head with a bar", "the direction was assumed, not learned");
  add({}, Head::doubled, "double head", "the direction was settled by the experiments");
  add({}, Head::faint, "small, grey head",
      "a doubtful direction: most resamples lack this arrowhead");
  return key.rows;
}

// Edges that differ only in their lags and thickness are drawn as the thickest of them, with a
// label such as "1, 3".
void style_lags(Styling& styling) {
  const TimeSlices& time = styling.time;
  using Look = std::tuple<Edge, std::string_view, std::string_view, Head>;
  std::map<Look, std::map<std::size_t, Edge>> alike;
  for (auto& [edge, stroke] : styling.strokes) {
    if (time.lag(edge.from) == 0) continue;
    styling.key.add({"A whole number", "the edge starts so many steps earlier"});
    const Node variable = time.variable(edge.from);
    if (variable == edge.to) {
      if (stroke.colour == colour::kInk) stroke.colour = colour::kGrey;
      styling.key.add({"A loop", "the variable depends on its own past"});
    }
    alike[{{variable, edge.to, edge.ends}, stroke.colour, stroke.line, stroke.head}]
         [time.lag(edge.from)] = edge;
  }
  for (const auto& [look, by_lag] : alike) {
    std::vector<std::string> lags;
    Edge thickest = by_lag.begin()->second;
    for (const auto& [lag, edge] : by_lag) {
      const auto own = styling.edge_labels.extract(edge);
      lags.push_back(own ? fmt::format("{} ({})", lag, own.mapped()) : std::to_string(lag));
      if (styling.strokes[edge].width > styling.strokes[thickest].width) thickest = edge;
    }
    for (const auto& entry : by_lag) {
      if (entry.second != thickest) styling.strokes.erase(entry.second);
    }
    styling.edge_labels[thickest] = join(lags, ", ");
  }
}

// Only layers keep other nodes out of a box, and bands or groups would cut across it.
void box_chain_components(const Diagram& diagram, Styling& styling) {
  constexpr std::array kChainKinds = {Kind::pdag, Kind::amp, Kind::mvr, Kind::mamp};
  const Kind kind = diagram.kind.value_or(diagram.graph.has_circles() ? Kind::pag : Kind::mamp);
  const auto is_grouped = [](const NodeStyle& node) { return node.group > 0; };
  if (std::ranges::count(kChainKinds, kind) == 0 || !styling.is_layered() || styling.has_bands ||
      std::ranges::any_of(styling.nodes, is_grouped))
    return;
  const auto has_arrow = [&](Node v) {
    return !diagram.graph.parents(v).empty() || !diagram.graph.linked(v, kArrow).empty();
  };
  const std::size_t present = diagram.graph.size() - styling.time.past().size();
  for (NodeSet& nodes : group_by(components(diagram.graph, kSideways))) {
    // One without arrows stands apart anyway.
    if (nodes.size() > 1 && nodes.size() < present && !styling.time.is_past(nodes[0]) &&
        std::ranges::any_of(nodes, has_arrow))
      styling.blocks.push_back(std::move(nodes));
  }
  if (styling.blocks.empty()) return;
  styling.key.add({"shaded area",
                   "a block: variables linked without a direction",
                   {{.node = area_attributes(colour::kBlock)}}});
}

// They grow with the names, though more slowly.
void scale_heads(Styling& styling) {
  const double scale = std::sqrt(styling.font_size / PictureOptions{}.font_size);
  for (auto& entry : styling.strokes) entry.second.head_scale = scale;
  for (KeyRow& row : styling.key.rows) {
    for (KeySample& sample : row.samples) sample.stroke.head_scale = scale;
  }
}

// Returns whether the strokes show the graph itself, and no differences or paths.
bool style_edges(const Diagram& diagram, const PictureOptions& options, Styling& styling) {
  bool is_plain = !diagram.attributes.contains("difference");
  if (is_plain) {
    const MarkKey marks = mark_key(diagram);
    styling.key.title = marks.title;
    styling.key.remark = marks.remark;
    style_marks(diagram, marks, styling);
    is_plain = !style_effect(diagram, styling);
    if (is_plain) {
      style_assumptions(diagram, styling);
      style_measures(diagram, options, styling);
    }
    const std::vector<KeyRow> rows = mark_rows(marks, styling);
    styling.key.rows.insert(styling.key.rows.begin(), rows.begin(), rows.end());
  } else {
    style_differences(diagram, styling);
  }
  if (!is_plain && (options.thickness.value_or(EdgeMeasure::none) != EdgeMeasure::none ||
                    options.edge_labels != EdgeMeasure::none))
    fail("a picture of differences or of an effect's paths takes no --thickness or --edge-labels");
  return is_plain;
}

}  // namespace

Styling style_of(const Diagram& diagram, const PictureOptions& options) {
  Styling styling;
  styling.font_size = options.font_size;
  styling.time = TimeSlices(diagram);
  for (const Edge& edge : styling.time.distinct_edges(diagram.graph)) styling.strokes[edge] = {};
  const bool is_plain = style_edges(diagram, options, styling);
  styling.layout = options.layout ? options.layout : suitable_layout(diagram, styling);
  styling.labels_interrupt = !styling.is_layered() || options.edge_labels != EdgeMeasure::none;
  style_nodes(diagram, options, styling);
  for (const auto& entry : styling.strokes) {
    std::string label = is_plain ? "" : true_edge_label(diagram, entry.first, styling);
    if (!label.empty()) styling.edge_labels[entry.first] = std::move(label);
  }
  if (is_plain) box_chain_components(diagram, styling);
  style_lags(styling);
  scale_heads(styling);
  return styling;
}

}  // namespace sepset
