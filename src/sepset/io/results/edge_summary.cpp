#include "sepset/io/results/edge_summary.hpp"

#include "sepset/io/results/explanation.hpp"
#include "sepset/io/results/test_result.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostTabledEdges = 100;

constexpr Vocabulary<DrawnUnit, 3> kHowDrawn{
    "unit", {"", ", drawn in blocks of neighbouring rows", ", drawn in whole groups"}};

struct EdgeLine {
  Edge edge;
  PartialAssociation size = {};
  std::string interval = {};
  double joined = 1;
  std::optional<double> arrowhead = {};  // of two, the rarer
  bool assumed = false;
  bool forced = false;  // the reverse is ruled out
};

EdgeLine edge_line(const Analysis& analysis, const GivenDirections& given, const Edge& edge) {
  const auto [a, b, ends] = edge;
  const Learned& learned = analysis.learned;
  EdgeLine line{.edge = edge, .assumed = learned.diagram.attribute(edge, "assumed") != nullptr};
  if (const auto size = learned.sizes.find(pair_of(a, b)); size != learned.sizes.end())
    line.size = size->second;
  if (const auto found = analysis.intervals.find(pair_of(a, b)); found != analysis.intervals.end())
    line.interval = format_interval(found->second, line.size.has_sign);
  const Support& support = analysis.support;
  if (support.replicates == 0) return line;
  line.joined = support.share(a, b);
  line.forced = given.rule_out_reverse(edge);
  line.arrowhead = arrowhead_share(ends, support.type_shares(a, b));
  return line;
}

std::string_view remark_on(const EdgeLine& line) {
  if (!is_stable(line.joined)) return "  (doubtful edge)";
  if (line.assumed) return "  (assumed direction)";
  if (line.forced) return "  (reverse ruled out)";
  return line.arrowhead && !is_stable(*line.arrowhead) ? "  (doubtful direction)" : "";
}

// The names come last, so that their lengths and scripts cannot upset the columns.
std::string table_of_edges(const Analysis& analysis, std::span<const EdgeLine> lines) {
  const auto row = [&](std::string_view size, std::string_view interval, std::string_view joined,
                       std::string_view arrowhead, std::string_view edge) {
    std::string text = fmt::format("  {:>5}", size);
    if (!analysis.intervals.empty()) text += fmt::format("  {:>14}", interval);
    if (analysis.support.replicates > 0) {
      text += fmt::format("  {:>6}", joined);
      if (!analysis.learned.options.undirected) text += fmt::format("  {:>9}", arrowhead);
    }
    return fmt::format("{}  {}\n", text, edge);
  };
  const bool all_signed = std::ranges::all_of(lines, [](const EdgeLine& line) {
    return line.size.has_sign || std::isnan(line.size.value);
  });
  std::string text = fmt::format(
      "Each edge's size is a partial correlation{}:\n",
      all_signed ? "" : " or, without a sign, a strength from 0 to 1 for unordered categories");
  text += row("size", "95% interval", "joined", "arrowhead", "edge");
  for (const EdgeLine& line : lines.first(std::min(lines.size(), kMostTabledEdges))) {
    text += row(format_size(line.size), line.interval, format_share(line.joined),
                line.arrowhead ? format_share(*line.arrowhead) : "",
                analysis.learned.diagram.graph.describe(line.edge).append(remark_on(line)));
  }
  const std::vector<Treatment>& columns = analysis.learned.report.columns;
  const auto has_signed_labels = [&](const EdgeLine& line) {
    return line.size.has_sign && (columns[line.edge.from] == Treatment::labels ||
                                  columns[line.edge.to] == Treatment::labels);
  };
  if (!columns.empty() && std::ranges::any_of(lines, has_signed_labels))
    text += "  Signs take levels in the order given, or else sorted, as no before yes.\n";
  if (lines.size() <= kMostTabledEdges) return text;
  return text + fmt::format("  These are the {} strongest; --edge-table FILE writes all {}.\n",
                            kMostTabledEdges, lines.size());
}

std::string describe_stability(const Analysis& analysis, std::span<const EdgeLine> lines) {
  Stability stability;
  for (const EdgeLine& line : lines)
    stability.add(line.joined, line.arrowhead, line.assumed || line.forced);
  std::string text = fmt::format(
      "Bootstrap: {}{}.", counted(analysis.support.replicates, "replicate"),
      analysis.gaussian_replicates ? ", drawn as Gaussian samples with the given covariance"
                                   : kHowDrawn(analysis.drawn));
  if (lines.empty()) return text + "\n";
  text += fmt::format(" Found again in at least half: {}.\n", stability.describe());
  if (2 * stability.stable_directions >= stability.directions) return text;
  return text +
         "The data settle few directions. Add what you know with --no-causes or --knowledge, or "
         "leave directions out with --class ug.\n";
}

}  // namespace

GivenDirections::GivenDirections(const Analysis& analysis) {
  const Learned& learned = analysis.learned;
  if (analysis.support.replicates > 0 &&
      (learned.options.knowledge != KnowledgeSpec{} || !learned.time.empty()))
    knowledge_ = Knowledge(learned.diagram.graph.names(), learned.options.knowledge, learned.time);
}

bool GivenDirections::rule_out_reverse(const Edge& edge) const {
  return edge.ends.far == Mark::head && edge.ends.near != Mark::head &&
         !knowledge_.allows(edge.to, edge.from, kArrow);
}

std::string describe_edges(const Analysis& analysis) {
  const Learned& learned = analysis.learned;
  const GivenDirections given(analysis);
  std::vector<EdgeLine> lines;
  for (const Edge& edge : learned.time.distinct_edges(learned.diagram.graph))
    lines.push_back(edge_line(analysis, given, edge));
  // By the digits shown, so that rounding errors do not decide the order.
  std::ranges::stable_sort(lines, std::greater(), [](const EdgeLine& line) {
    return std::isnan(line.size.value) ? -1 : std::round(100 * std::abs(line.size.value));
  });
  const bool has_support = analysis.support.replicates > 0;
  std::string text;
  if (!lines.empty() && (has_support || !learned.sizes.empty()))
    text = table_of_edges(analysis, lines);
  if (has_support) return text + describe_stability(analysis, lines);
  if (text.empty() || analysis.replicates_asked > 0) return text;
  return text + "To see which edges would come back in another sample, add --bootstrap 100.\n";
}

}  // namespace sepset
