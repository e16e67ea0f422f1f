#include "sepset/io/render/mark_key.hpp"

#include "sepset/equivalence/essential.hpp"

namespace sepset {
namespace {

constexpr std::array kTypes = {kArrow, kLine, kBidirected, kCircleArrow, kCircles, kCircleTail};

struct Wording {
  std::string_view title;
  std::array<std::string_view, kTypes.size()> meanings;  // empty where the kind has no such edge
  bool arrows_may_vary = false;
};

constexpr std::string_view kParent = "A is a parent of B";
constexpr std::string_view kDependentErrors = "their errors are dependent, as by a hidden parent";
constexpr std::string_view kLinkedErrors = "their errors are directly linked (the AMP reading)";
constexpr std::string_view kUnsettled = "equivalent graphs settle neither end";
constexpr std::string_view kAncestor = "A is an ancestor of B or of selection; B is not one of A";
constexpr std::string_view kBothSelected = "each is an ancestor of a selection variable";
constexpr std::string_view kNoAncestor = "neither is an ancestor of the other: a hidden cause";

constexpr Wording kDag{"DAG", {kParent, "", "they have a hidden common parent"}};
constexpr Wording kAmp{"AMP chain graph", {kParent, kLinkedErrors}};
constexpr Wording kMvr{"MVR chain graph", {kParent, "", kDependentErrors}};
constexpr Wording kMamp{"MAMP chain graph", {kParent, kLinkedErrors, kDependentErrors}};
constexpr Wording kMag{"Ancestral graph", {kAncestor, kBothSelected, kNoAncestor}};
constexpr Wording kPdag{"Partially directed graph. Its marks are not causal claims.",
                        {"every DAG that it stands for has A -> B; DAGs assume no hidden cause",
                         "the direction is unknown", "they have a hidden common parent"}};
constexpr Wording kEssentialAmp{
    "Essential graph of AMP chain graphs. Its marks are not causal claims.",
    {"no equivalent graph has A <- B; some may have A -- B", kUnsettled},
    true};
constexpr Wording kEssentialMvr{
    "Essential graph of MVR chain graphs. Its marks are not causal claims.",
    {"no equivalent graph has A <- B; some may have A <-> B", kUnsettled,
     "every equivalent graph has A <-> B"},
    true};
constexpr Wording kEssentialMamp{
    "Essential graph of MAMP chain graphs. Its marks are not causal claims.",
    {"no equivalent graph has A <- B; some may have A <-> B or A -- B", kUnsettled,
     "no equivalent graph has A -> B or A <- B"},
    true};
constexpr Wording kNetwork{
    "Undirected network. Its edges say nothing of direction.",
    {"", "A and B are dependent even when all other variables are held fixed"}};
constexpr Wording kPag{"PAG. Its marks speak of ancestors, not of direct causes.",
                       {kAncestor, kBothSelected, kNoAncestor,
                        "B is not an ancestor of A; A may or may not be one of B", kUnsettled,
                        "B is an ancestor of A or of selection; the end at A is unsettled"}};

const Wording& wording_of(const Graph& graph, Kind kind) {
  switch (kind) {
    case Kind::dag:
      return kDag;
    case Kind::pdag:
      return kPdag;
    case Kind::mag:
      return kMag;
    case Kind::pag:
      return kPag;
    case Kind::amp:
      if (!graph.has_edge_type(kArrow)) return kNetwork;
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
  if (!diagram.kind) return {"No header says what the marks of this graph mean.", {}};
  const Wording& wording = wording_of(diagram.without_assumptions(), *diagram.kind);
  MarkKey key{std::string(wording.title), {}, wording.arrows_may_vary};
  if (diagram.kind == Kind::dag && diagram.graph.has_edge_type(kBidirected)) key.title = "ADMG";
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
  for (const auto& [ends, meaning] : key.entries) {
    text += fmt::format("  {:<9}{}\n", fmt::format("A {} B", symbol(ends)), meaning);
  }
  return text;
}

}  // namespace sepset
