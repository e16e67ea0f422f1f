#include "sepset/io/render/mark_key.hpp"

#include "sepset/equivalence/essential.hpp"

namespace sepset {
namespace {

constexpr std::array kTypes = {kArrow, kLine, kBidirected, kCircleArrow, kCircles, kCircleTail};

struct Wording {
  std::string_view title;
  std::array<std::string_view, kTypes.size()> meanings;  // empty where the kind has no such edge
  std::string_view remark = {};
  bool arrows_may_vary = false;
};

constexpr std::string_view kDagName = "Directed acyclic graph (DAG)";
constexpr std::string_view kAmpName = "Andersson-Madigan-Perlman (AMP) chain graph";
constexpr std::string_view kMvrName = "Multivariate regression (MVR) chain graph";
constexpr std::string_view kMampName = "Marginal Andersson-Madigan-Perlman (MAMP) chain graph";

constexpr std::string_view kOfAClass =
    "Several graphs fit the same data equally well. The marks show what they agree on, and are not "
    "causal claims.";

constexpr std::string_view kCorrelated =
    "their residuals are correlated, as with a hidden common cause";
constexpr std::string_view kLinked =
    "their residuals are correlated, even given those of their block";
constexpr std::string_view kPredictorAtMost =
    "A is a predictor of B, or else their residuals are correlated";
constexpr std::string_view kOpen = "they are linked, and the direction is left open";
constexpr std::string_view kHiddenCause = "they have a hidden common cause";
constexpr std::string_view kAncestor =
    "A leads to B (or to being in the sample), and B does not lead to A";
constexpr std::string_view kBothSelected = "both affect which cases are in the sample";
constexpr std::string_view kNoAncestor = "neither leads to the other: they have a hidden cause";

constexpr Wording kDag{kDagName, {kPredictor, "", kHiddenCause}};
constexpr Wording kAmp{kAmpName, {kPredictor, kLinked}};
constexpr Wording kMvr{kMvrName, {kPredictor, "", kCorrelated}};
constexpr Wording kMamp{kMampName, {kPredictor, kLinked, kCorrelated}};
constexpr Wording kMag{"Ancestral graph", {kAncestor, kBothSelected, kNoAncestor}};
constexpr Wording kPdag{"Partially directed acyclic graph (PDAG)",
                        {kPredictor, kOpen, kHiddenCause},
                        "Several DAGs fit the same data equally well. The marks show what they "
                        "agree on, and are not causal claims."};
constexpr Wording kEssentialAmp{kAmpName, {kPredictorAtMost, kOpen}, kOfAClass, true};
constexpr Wording kEssentialMvr{kMvrName, {kPredictorAtMost, kOpen, kCorrelated}, kOfAClass, true};
constexpr Wording kEssentialMamp{
    kMampName,
    {kPredictorAtMost, kOpen, "their residuals are correlated, and no arrow fits"},
    kOfAClass,
    true};
constexpr Wording kNetwork{"Undirected network",
                           {"", "they are related even when all other variables are held fixed"},
                           "Its edges say nothing of direction."};
constexpr Wording kPag{"Partial ancestral graph (PAG), which allows for hidden causes",
                       {kAncestor, kBothSelected, kNoAncestor,
                        "B does not lead to A; A leads to B, or they have a hidden cause", kOpen,
                        "B leads to A (or to being in the sample); the end at A is left open"},
                       "Several graphs fit the same data equally well. A circle marks an end on "
                       "which they differ. One variable may lead to another through others."};

const Wording& wording_of(const Diagram& diagram) {
  const Graph graph = diagram.without_assumptions();
  switch (*diagram.kind) {
    case Kind::dag:
      return kDag;
    case Kind::pdag:
      return kPdag;
    case Kind::mag:
      return kMag;
    case Kind::pag:
      return kPag;
    case Kind::amp:
      if (!diagram.graph.has_edge_type(kArrow)) return kNetwork;
      return reads_as_essential(graph, GraphClass::amp) ? kEssentialAmp : kAmp;
    case Kind::mvr:
      return reads_as_essential(graph, GraphClass::mvr) ? kEssentialMvr : kMvr;
    case Kind::mamp:
      break;
  }
  return reads_as_essential(graph, GraphClass::mamp) ? kEssentialMamp : kMamp;
}

}  // namespace

MarkKey mark_key(const Diagram& diagram) {
  if (!diagram.kind) return {"No header says what the marks of this graph mean.", {}, {}};
  const Wording& wording = wording_of(diagram);
  MarkKey key{std::string(wording.title), std::string(wording.remark), {}, wording.arrows_may_vary};
  if (diagram.kind == Kind::dag && diagram.graph.has_edge_type(kBidirected))
    key.title = "Acyclic directed mixed graph (ADMG)";
  if (diagram.attributes.contains("unfinished")) {
    key.title = "Unfinished: the search was stopped early. " + key.title;
  }
  for (std::size_t i = 0; i < kTypes.size(); ++i) {
    if (!diagram.graph.has_edge_type(kTypes[i])) continue;
    const std::string_view meaning = wording.meanings[i];
    key.entries.emplace_back(kTypes[i], meaning.empty() ? "not legal in such a graph" : meaning);
  }
  return key;
}

std::string format_mark_key(const Diagram& diagram) {
  const MarkKey key = mark_key(diagram);
  std::string text = key.title + "\n";
  if (!key.remark.empty()) text += key.remark + "\n";
  for (const auto& [ends, meaning] : key.entries) {
    text += fmt::format("  {:<9}{}\n", fmt::format("A {} B", symbol(ends)), meaning);
  }
  return text;
}

}  // namespace sepset
