#include "sepset/io/results/explanation.hpp"

#include "sepset/io/results/test_result.hpp"

namespace sepset {
namespace {

// "with A, B held fixed (p = 0.31)". An oracle has no p-values to show.
std::string test_phrase(const Learned& learned, const TestedSet& test) {
  std::string given = held_fixed_phrase(learned.diagram.graph.names(), test.given);
  if (!learned.options.test || !test.result.testable) return given;
  return fmt::format("{} (p = {})", given, format_p(test.result.log_p));
}

std::string strength_sentence(const Learned& learned, const EdgeEvidence& edge) {
  if (edge.score_loss) {
    return fmt::format("It improves the log-likelihood by {:.1f} {} than the penalty for an edge.",
                       std::abs(*edge.score_loss), *edge.score_loss < 0 ? "less" : "more");
  }
  if (!edge.weakest) return "The rows are too few, or too alike, to test it.";
  if (!learned.options.test && edge.weakest->result.p() == 0)
    return "They stay dependent with each set that was tried held fixed.";
  return fmt::format("Of the sets tried, they come nearest to independence {}.",
                     test_phrase(learned, *edge.weakest));
}

std::string types_sentence(const Graph& graph, const Edge& edge, const std::vector<Ends>& types,
                           std::string_view condition) {
  if (types.empty()) return "Whether other types of edge would fit equally well is not determined.";
  std::vector<std::string> shown;
  shown.reserve(types.size());
  for (const Ends type : types) {
    shown.push_back(
        graph.describe({edge.from, edge.to, edge.from < edge.to ? type : type.reversed()}));
  }
  return fmt::format("Every graph with the same independences{} has {}.", condition,
                     join(shown, " or "));
}

std::string size_sentence(const Analysis& analysis, const Edge& edge) {
  const auto size = analysis.learned.sizes.find(pair_of(edge.from, edge.to));
  if (size == analysis.learned.sizes.end()) return {};
  const bool has_sign = size->second.has_sign;
  std::string text = has_sign ? " Their partial correlation is "
                              : " Their association, on a scale from 0 to 1, is ";
  text += format_size(size->second);
  if (const auto found = analysis.intervals.find(size->first); found != analysis.intervals.end())
    text += fmt::format(" (95% interval {})", format_interval(found->second, has_sign));
  return text + ".";
}

std::string edge_sentences(const Analysis& analysis, const Edge& edge,
                           const EdgeEvidence& evidence) {
  const Learned& learned = analysis.learned;
  const Graph& graph = learned.diagram.graph;
  std::string_view condition = learned.time.empty() ? "" : " that takes the past as given";
  if (learned.options.knowledge != KnowledgeSpec{}) condition = " that obeys the knowledge";
  if (learned.experiments.settled != KnowledgeSpec{}) {
    condition = learned.options.knowledge == KnowledgeSpec{}
                    ? " that fits the experiments"
                    : " that obeys the knowledge and fits the experiments";
  }
  std::string text = fmt::format("The graph has {}{}.{}", graph.describe(edge),
                                 evidence.required ? ", as the knowledge requires an edge" : "",
                                 size_sentence(analysis, edge));
  // The search for a network has neither a penalty nor directions.
  if (learned.options.undirected) return text;
  return fmt::format("{} {} {} {}", text, strength_sentence(learned, evidence),
                     evidence.oriented_by.empty()
                         ? "Nothing settles its direction."
                         : "Its direction is settled by " + evidence.oriented_by + ".",
                     types_sentence(graph, edge, evidence.types, condition));
}

std::string why_dropped(const Learned& learned) {
  if (!learned.finished) return "The search was stopped before it finished";
  if (learned.options.undirected) return "The evidence is too weak among so many pairs";
  if (learned.options.search != SearchKind::order)
    return "The search dropped the edge after another test, or since no graph fits all tests";
  return learned.options.test ? "The penalty dropped the edge"
                              : "The search found no graph of the class with the edge";
}

std::string absence_sentences(const Learned& learned, const PairEvidence& evidence) {
  if (!evidence.test) {
    return evidence.reason == Absence::constant
               ? "One of the two columns is constant."
               : "The rows are too few, or too alike, to test them.";
  }
  const TestResult& result = evidence.test->result;
  const char* judge = learned.options.test ? "test" : "oracle";
  const std::string given = test_phrase(learned, *evidence.test);
  switch (evidence.reason) {
    case Absence::separated:
      return fmt::format(
          "The graph says that they are independent {}, and the {} finds no dependence.", given,
          judge);
    case Absence::independent:
      return fmt::format(
          "The {} finds no dependence {}{}.", judge, given,
          learned.member ? ", though the graph calls for other variables to be fixed" : "");
    case Absence::dependent:
      return fmt::format("{}, although the {} finds them dependent {}.", why_dropped(learned),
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
  return fmt::format(
      "The graph says that they are independent {}. The rows are too few, or too alike, to test "
      "that.",
      given);
}

std::string support_sentence(const Graph& graph, const Support& support, Node a, Node b) {
  std::vector<std::string> types;
  for (const auto& [type, share] : support.type_shares(a, b))
    types.push_back(fmt::format("{} in {}", graph.describe({a, b, type}), format_share(share)));
  return fmt::format(" They are joined in {} of {}{}{}.", format_share(support.share(a, b)),
                     counted(support.replicates, "bootstrap replicate"), types.empty() ? "" : ": ",
                     join(types, ", "));
}

}  // namespace

std::string held_fixed_phrase(const Names& names, const NodeSet& given) {
  return fmt::format("with {} held fixed", given.empty() ? "nothing" : join(names.of(given), ", "));
}

std::string format_interval(const SizeInterval& interval, bool has_sign) {
  return format_size({interval.lower, has_sign}) + " to " + format_size({interval.upper, has_sign});
}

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
    text = edge_sentences(analysis, edge, analysis.evidence.edges.at(pair_of(a, b)));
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
