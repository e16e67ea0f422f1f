#include "sepset/io/results/explanation.hpp"

#include "sepset/io/results/test_result.hpp"

namespace sepset {
namespace {

std::string given_phrase(const Names& names, const TestedSet& test) {
  return test.given.empty() ? "with nothing given" : "given " + names.braced(test.given);
}

// "given {A, B} (p = 0.31)". An oracle has no p-values to show.
std::string test_phrase(const Learned& learned, const TestedSet& test) {
  std::string given = given_phrase(learned.diagram.graph.names(), test);
  if (!learned.options.test || !test.result.testable) return given;
  return fmt::format("{} (p = {})", given, format_p(test.result.log_p));
}

std::string strength_sentence(const Learned& learned, const EdgeEvidence& edge) {
  if (edge.score_loss) {
    return fmt::format(
        "Without this edge the score would {} by {:.1f} (log-likelihood, less the "
        "penalty).",
        *edge.score_loss < 0 ? "rise" : "fall", std::abs(*edge.score_loss));
  }
  if (!edge.weakest) return "No test of this edge had degrees of freedom.";
  if (!learned.options.test && edge.weakest->result.p() == 0)
    return "No set that was tried separates them.";
  return fmt::format("Of the sets tried, they come nearest to independence {}.",
                     test_phrase(learned, *edge.weakest));
}

std::string types_sentence(const Graph& graph, const Edge& edge, const std::vector<Ends>& types,
                           std::string_view condition) {
  if (types.empty()) return "Its types across the equivalent graphs are not determined.";
  std::vector<std::string> shown;
  shown.reserve(types.size());
  for (const Ends type : types) {
    shown.push_back(
        graph.describe({edge.from, edge.to, edge.from < edge.to ? type : type.reversed()}));
  }
  return fmt::format("Every equivalent graph{} has {}.", condition, join(shown, " or "));
}

std::string edge_sentences(const Learned& learned, const Edge& edge, const EdgeEvidence& evidence) {
  const Graph& graph = learned.diagram.graph;
  std::string_view condition = learned.time.empty() ? "" : " that takes the past as given";
  if (learned.options.knowledge != KnowledgeSpec{}) condition = " that obeys the knowledge";
  if (learned.experiments.settled != KnowledgeSpec{}) {
    condition = learned.options.knowledge == KnowledgeSpec{}
                    ? " that fits the experiments"
                    : " that obeys the knowledge and fits the experiments";
  }
  return fmt::format("The graph has {}{}. {} {} {}", graph.describe(edge),
                     evidence.required ? ", as the knowledge requires an edge" : "",
                     strength_sentence(learned, evidence),
                     evidence.oriented_by.empty()
                         ? "Nothing orients it."
                         : "It is oriented by " + evidence.oriented_by + ".",
                     types_sentence(graph, edge, evidence.types, condition));
}

std::string why_dropped(const Learned& learned) {
  if (!learned.finished) return "The search was stopped before it finished";
  if (learned.options.search != SearchKind::order)
    return "The search dropped the edge on another set, or to keep the graph legal";
  return learned.options.test ? "The penalty dropped the edge"
                              : "The search found no graph of the class with the edge";
}

std::string absence_sentences(const Learned& learned, const PairEvidence& evidence) {
  if (!evidence.test) {
    return evidence.reason == Absence::constant ? "One of the two columns is constant."
                                                : "No test of them had degrees of freedom.";
  }
  const TestResult& result = evidence.test->result;
  const char* judge = learned.options.test ? "test" : "oracle";
  const std::string given = test_phrase(learned, *evidence.test);
  switch (evidence.reason) {
    case Absence::separated:
      return fmt::format("The graph separates them {}, and the {} finds no dependence there.",
                         given, judge);
    case Absence::independent:
      return fmt::format("The {} finds no dependence {}{}.", judge, given,
                         learned.member ? ", though the graph separates them by another set" : "");
    case Absence::dependent:
      return fmt::format("{}, although the {} rejects independence {}.", why_dropped(learned),
                         judge, given);
    case Absence::forbidden:
      if (!result.testable) return "The knowledge forbids one.";
      return fmt::format("The knowledge forbids one. The {} finds {} {}.", judge,
                         result.p() > learned.options.alpha ? "no dependence" : "them dependent",
                         given);
    case Absence::untestable:
    case Absence::constant:
      break;
  }
  return fmt::format("The graph separates them {}, where the test has no degrees of freedom.",
                     given);
}

std::string support_sentence(const Graph& graph, const Support& support, Node a, Node b) {
  std::vector<std::string> types;
  for (const auto& [type, share] : support.type_shares(a, b))
    types.push_back(fmt::format("{} in {}", graph.describe({a, b, type}), format_share(share)));
  return fmt::format(" They are adjacent in {} of {}{}{}.", format_share(support.share(a, b)),
                     counted(support.replicates, "bootstrap replicate"), types.empty() ? "" : ": ",
                     join(types, ", "));
}

}  // namespace

std::string format_share(double share) {
  const double percent = share > 0 && share < 1 ? std::clamp(100 * share, 1.0, 99.0) : 100 * share;
  return fmt::format("{:.0f}%", percent);
}

std::string explanation(const Analysis& analysis, Node a, Node b) {
  const Learned& learned = analysis.learned;
  const Graph& graph = learned.diagram.graph;
  std::tie(a, b) = learned.time.latest(a, b);
  std::string text;
  if (const std::optional<Ends> ends = graph.ends(a, b)) {
    const Edge edge = Edge{a, b, *ends}.canonical();
    text = edge_sentences(learned, edge, analysis.evidence.edges.at(pair_of(a, b)));
    a = edge.from;
    b = edge.to;
  } else {
    text = fmt::format("{} and {} have no edge. {}", graph.names()[a], graph.names()[b],
                       absence_sentences(learned, analysis.evidence.missing.at(pair_of(a, b))));
  }
  if (analysis.support.replicates > 0) text += support_sentence(graph, analysis.support, a, b);
  return text;
}

}  // namespace sepset
