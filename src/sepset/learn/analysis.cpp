#include "sepset/learn/analysis.hpp"

#include <set>

namespace sepset {
namespace {

std::set<Pair> pair_to_explain(const Names& names, const std::vector<std::string>& explain,
                               const TimeSlices& time = {}) {
  if (explain.empty()) return {};
  const NodeSet nodes = names.at(explain);
  if (explain.size() != 2 || nodes.size() != 2)
    fail("name two different nodes to explain, not: {}", listing(explain));
  const auto [a, b] = time.latest(nodes[0], nodes[1]);
  if (time.both_past(a, b))
    fail("{} never change, so with --lags both are given, and no edge is looked for",
         listing(explain));
  return {pair_of(a, b)};
}

void add_every_pair(const Analysis& analysis, std::set<Pair>& pairs, const Context& context) {
  const Graph& graph = analysis.learned.diagram.graph;
  if (graph.size() <= kMostPairedNodes) {
    for (Node a = 0; a < graph.size(); ++a) {
      for (Node b = a + 1; b < graph.size(); ++b) pairs.emplace(a, b);
    }
    return;
  }
  context.warn(fmt::format(
      "past {} nodes, the evidence leaves out pairs that never had an edge; any one of them can "
      "still be explained by name",
      kMostPairedNodes));
  for (const Edge& edge : graph.edges()) pairs.insert(pair_of(edge.from, edge.to));
  for (const auto& entry : analysis.support.counts) pairs.insert(entry.first);
}

template <class Source>
void add_evidence(const Source& source, bool every_pair, std::set<Pair> pairs, Analysis& analysis,
                  Context context) {
  if (every_pair) add_every_pair(analysis, pairs, context);
  const TimeSlices& time = analysis.learned.time;
  std::erase_if(pairs, [&](const Pair& pair) { return time.both_past(pair.first, pair.second); });
  if (pairs.empty()) return;
  context.deadline.reset();
  context.interrupted = nullptr;
  analysis.evidence = weigh_evidence(source, analysis.learned,
                                     std::vector<Pair>(pairs.begin(), pairs.end()), context);
}

Support replicates_of(const Dataset& data, const LearnOptions& options,
                      const AnalysisOptions& extras, const Context& context) {
  const std::size_t count = extras.replicates;
  Support support = extras.run_replicates ? extras.run_replicates(data, options, count, context)
                                          : bootstrap(data, options, count, context);
  if (support.replicates < count) {
    context.warn(fmt::format(
        "the bootstrap was stopped after {} of {}; {}", support.replicates,
        counted(count, "replicate"),
        support.replicates == 0 ? "there is no support to show" : "support counts only those"));
  }
  return support;
}

template <class TestOrScore>
Analysis analyse_without_data(const Names& names, const TestOrScore& source,
                              const LearnOptions& options, const AnalysisOptions& extras,
                              const Context& context) {
  if (extras.replicates > 0)
    fail("an oracle has no rows to resample; give data, or leave out the bootstrap");
  const std::set<Pair> asked = pair_to_explain(names, extras.explain);
  Analysis analysis{learn(names, source, options, context)};
  add_evidence(source, extras.evidence, asked, analysis, context);
  return analysis;
}

}  // namespace

void add_support(Analysis& analysis, Support support) {
  analysis.support = std::move(support);
  if (analysis.support.replicates == 0) return;
  Diagram& diagram = analysis.learned.diagram;
  for (const Edge& edge : diagram.graph.edges()) {
    diagram.edge_attributes[edge]["support"] =
        fmt::format("{:.3g}", analysis.support.share(edge.from, edge.to));
  }
}

Analysis analyse(const Dataset& data, const LearnOptions& options, const AnalysisOptions& extras,
                 const Context& context) {
  if (extras.replicates > kMostReplicates)
    fail("the limit is {} bootstrap replicates; ask for fewer", kMostReplicates);
  const std::set<Pair> asked =
      pair_to_explain(data.names, extras.explain, {data.names, data.row_facts.lags});
  Analysis analysis{learn(data, options, context)};
  if (extras.replicates > 0) {
    analysis.replicates_asked = extras.replicates;
    analysis.gaussian_replicates = data.columns.empty();
    analysis.drawn = drawn_unit(data.row_facts);
    add_support(analysis, replicates_of(data, options, extras, context));
    analysis.intervals =
        size_intervals(data, analysis.learned, analysis.support.replicates, context);
  }
  add_evidence(data, extras.evidence, asked, analysis, context);
  if (extras.evidence || extras.replicates > 0)
    analysis.relations = relations(data, analysis.learned, context);
  return analysis;
}

Analysis analyse(const Names& names, const LocalScore& score, const LearnOptions& options,
                 const AnalysisOptions& extras, const Context& context) {
  return analyse_without_data(names, score, options, extras, context);
}

Analysis analyse(const Names& names, const IndependenceTest& test, const LearnOptions& options,
                 const AnalysisOptions& extras, const Context& context) {
  return analyse_without_data(names, test, options, extras, context);
}

}  // namespace sepset
