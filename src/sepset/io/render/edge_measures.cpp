#include "sepset/io/render/edge_measures.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/learn/evidence/support.hpp"

namespace sepset {
namespace {

constexpr double kThinnest = 0.6;
constexpr double kThickestBySize = 5;
constexpr double kThickestBySupport = 3;
constexpr double kSampleWidth = 2;

using Numbers = std::map<Edge, double>;

Numbers numbers_of(const Diagram& diagram, const Styling& styling, const std::string& key,
                   double lowest) {
  Numbers numbers;
  for (const auto& entry : styling.strokes) {
    const std::string* text = diagram.attribute(entry.first, key);
    if (text == nullptr) continue;
    const std::optional<double> value = parse_number(*text);
    if (!value || !(*value >= lowest && *value <= 1)) {
      fail("the attribute `{}` of {} must be a number from {} to 1, not '{}'", key,
           diagram.graph.describe(entry.first), lowest, *text);
    }
    numbers[entry.first] = *value;
  }
  return numbers;
}

std::string as_percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

void style_signs(const Numbers& correlations, Styling& styling) {
  if (correlations.empty()) return;
  const Stroke positive{.colour = colour::kBlue, .width = kSampleWidth};
  const Stroke negative{.colour = colour::kVermilion, .line = "dashed", .width = kSampleWidth};
  const Stroke signless{.line = "dotted", .width = kSampleWidth};
  std::array<bool, 3> occurs{};
  for (auto& [edge, stroke] : styling.strokes) {
    const auto found = correlations.find(edge);
    const std::size_t kind = found == correlations.end() ? 2 : found->second < 0 ? 1 : 0;
    const Stroke look = std::array{positive, negative, signless}[kind];
    stroke.colour = look.colour;
    stroke.line = look.line;
    occurs[kind] = true;
  }
  Key& key = styling.key;
  if (occurs[0])
    key.add("solid, blue", "positive: more of one, more of the other", kLine, positive);
  if (occurs[1])
    key.add("dashed, orange", "negative: more of one, less of the other", kLine, negative);
  if (occurs[2]) key.add("dotted, black", "no sign, as for unordered categories", kLine, signless);
}

// The scale ends at a round number, so that similar pictures share it.
void thicken_by_size(const Numbers& sizes, std::string_view meaning, Styling& styling) {
  double largest = 0;
  for (const auto& entry : sizes) largest = std::max(largest, std::abs(entry.second));
  const double top = std::max(0.4, std::ceil(5 * largest) / 5);
  const auto width = [&](double size) {
    return std::lerp(kThinnest, kThickestBySize, std::abs(size) / top);
  };
  for (const auto& [edge, size] : sizes) styling.strokes[edge].width = width(size);
  KeyRow row{"thickness", std::string(meaning)};
  for (const double size : {0.1, top / 2, top})
    row.samples.push_back({kLine, {.width = width(size)}, {}, fmt::format("{:g}", size)});
  styling.key.add(std::move(row));
}

void style_support(const Numbers& supports, bool thickens, Styling& styling) {
  if (supports.empty()) return;
  const auto show = [&](double share, Stroke& stroke) {
    stroke.support = stroke.head_support = share;
    if (thickens) stroke.width = std::lerp(kThinnest, kThickestBySupport, share);
  };
  for (const auto& [edge, share] : supports) show(share, styling.strokes[edge]);
  KeyRow row{thickens ? "thin and pale" : "pale",
             "Share of bootstrap resamples that have the edge"};
  for (const double share : {0.2, 0.6, 1.0}) {
    row.samples.push_back({kLine, {.width = kSampleWidth}, {}, as_percent(share)});
    show(share, row.samples.back().stroke);
  }
  styling.key.add(std::move(row));
}

void style_heads(const Numbers& supports, const Numbers& head_supports, Styling& styling) {
  bool is_any_unknown = false;
  for (auto& [edge, stroke] : styling.strokes) {
    if (edge.ends.far != Mark::head) continue;
    const auto own = head_supports.find(edge);
    // No more resamples have the head than the edge.
    if (own != head_supports.end()) stroke.head_support = own->second;
    is_any_unknown |= own == head_supports.end() && supports.contains(edge);
    if (!is_stable(stroke.head_support)) stroke.head = Head::faint;
  }
  if (is_any_unknown)
    styling.key.add({"Arrowheads", "this graph does not record how many resamples have them"});
}

}  // namespace

void style_measures(const Diagram& diagram, const PictureOptions& options, Styling& styling) {
  const Numbers correlations = numbers_of(diagram, styling, "correlation", -1);
  const Numbers supports = numbers_of(diagram, styling, "support", 0);
  Numbers sizes = numbers_of(diagram, styling, "association", 0);
  const std::string_view size_meaning = sizes.empty() ? "Size of the partial correlation"
                                        : correlations.empty()
                                            ? "Strength of the association, from 0 to 1"
                                            : "Size of the partial correlation or association";
  sizes.insert(correlations.begin(), correlations.end());
  const auto require = [&](std::optional<EdgeMeasure> measure, std::string_view option) {
    if (styling.strokes.empty()) return;
    if (measure == EdgeMeasure::size && sizes.empty())
      fail("{} size needs the edges' sizes; draw the result of learning, or its JSON", option);
    if (measure == EdgeMeasure::support && supports.empty())
      fail("{} support needs a graph that was learned with --bootstrap", option);
  };
  require(options.thickness, "--thickness");
  require(options.edge_labels, "--edge-labels");

  const EdgeMeasure thickness =
      options.thickness.value_or(sizes.empty() ? EdgeMeasure::support : EdgeMeasure::size);
  style_signs(correlations, styling);
  if (thickness == EdgeMeasure::size && !sizes.empty())
    thicken_by_size(sizes, size_meaning, styling);
  style_support(supports, thickness == EdgeMeasure::support, styling);
  style_heads(supports, numbers_of(diagram, styling, "head_support", 0), styling);

  if (options.edge_labels == EdgeMeasure::size) {
    for (const auto& [edge, size] : sizes)
      styling.edge_labels[edge] = fmt::format("{}{:.2f}", size < 0 ? "−" : "", std::abs(size));
    styling.key.add({"Numbers", lowercase(size_meaning)});
  } else if (options.edge_labels == EdgeMeasure::support) {
    for (const auto& [edge, share] : supports) styling.edge_labels[edge] = as_percent(share);
    styling.key.add({"Percentages", "the share of resamples that have the edge"});
  }
}

}  // namespace sepset
