#include "sepset/stats/graph_check.hpp"

#include <tuple>

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/stats/common/given_past.hpp"

namespace sepset {
namespace {

struct CheckedPair {
  Node a;
  Node b;
  TestResult result = {};

  auto rank() const { return std::tuple(!result.testable, result.log_p, a, b); }
};

// The worst first. The given sets are not kept, as they could take cubic memory.
std::vector<CheckedPair> test_missing_edges(const Model& model, Nodes past,
                                            const IndependenceTest& test, const Context& context) {
  const Graph& graph = model.graph;
  std::vector<CheckedPair> pairs;
  for (Node a = 0; a < graph.size(); ++a) {
    for (Node b = a + 1; b < graph.size(); ++b) {
      if (!graph.adjacent(a, b) && !(contains(past, a) && contains(past, b)))
        pairs.push_back({a, b});
    }
  }
  std::vector statements(context.workers(), PairwiseStatements(graph, model.family, past));
  std::atomic<std::size_t> done = 0;
  context.parallel_for(pairs.size(), [&](std::size_t i, int worker) {
    context.checkpoint("tests", done++, pairs.size());
    CheckedPair& pair = pairs[i];
    pair.result = test.test(pair.a, pair.b, statements[worker].short_separator(pair.a, pair.b));
  });
  std::ranges::sort(pairs, {}, &CheckedPair::rank);
  return pairs;
}

// The other named tests have no model, and each takes the rows that are complete in its columns.
PartialAssociation size_of_dependence(const Dataset& data, const Statistics& statistics,
                                      std::optional<TestKind> named, Pair pair,
                                      const NodeSet& given) {
  const NodeSet set = with(with(given, pair.first), pair.second);
  if (!named || named == TestKind::additive)
    return statistics.model().associations(set, std::span(&pair, 1))[0];
  Dataset part = select_variables(data, set);
  if (!all_complete(data, set)) part = select_rows(part, shared_rows(data, set));
  pair = {part.names.at(data.names[pair.first]), part.names.at(data.names[pair.second])};
  const Context quiet = Context::serial();
  return Statistics(part, named, quiet)
      .model()
      .associations(all_nodes(part.size()), std::span(&pair, 1))[0];
}

}  // namespace

GraphCheck check_graph(const Dataset& data, const Model& model, const GraphCheckOptions& options,
                       const Context& context) {
  if (!(options.alpha > 0 && options.alpha < 1)) fail("alpha must be above 0 and below 1");
  const Names& names = model.graph.names();
  if (names.size() == 0 || names.size() > kMostCheckedNodes) {
    fail("a graph to test has from 1 to {} nodes, not {}", kMostCheckedNodes, names.size());
  }
  const Dataset part = select_variables(data, data.names.at(names.all(), "column"));
  Statistics statistics(part, options.test, context, Statistics::TestOnly());
  const NodeSet past = past_nodes(data, model.graph);
  const Model conditional = with_past_apart(model, past);
  const Model complete = maximal(conditional);
  // Holes that are filled as a true DAG says cannot speak against it.
  if (statistics.test_kind() == TestKind::additive && statistics.model().needs_graph() &&
      past.empty() && !complete.graph.has_edge_type(kLine) &&
      !complete.graph.has_edge_type(kBidirected)) {
    statistics.model().refit(complete.graph, context);
  }
  const std::vector<CheckedPair> pairs =
      test_missing_edges(complete, past, statistics.test(), context);

  GraphCheck check{conditional.reading, statistics.test_kind(), options.alpha, pairs.size()};
  const std::size_t tested =
      std::ranges::count_if(pairs, [](const CheckedPair& pair) { return pair.result.testable; });
  check.untestable = pairs.size() - tested;
  PairwiseStatements statements(complete.graph, complete.family, past);
  double log_adjusted = -std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const CheckedPair& pair = pairs[i];
    const double step = i < tested ? pair.result.log_p + std::log(tested - i) : 0;
    log_adjusted = std::clamp(step, log_adjusted, 0.0);
    const bool rejected = log_adjusted <= std::log(options.alpha);
    check.rejected += rejected ? 1 : 0;
    if (i >= options.limit) continue;
    const NodeSet given = statements.short_separator(pair.a, pair.b);
    check.worst.push_back({{check.kind, names[pair.a], names[pair.b], names.of(given), pair.result},
                           log_adjusted,
                           rejected});
    context.throw_if_stopped();
    if (pair.result.testable)
      check.worst.back().size =
          size_of_dependence(part, statistics, options.test, {pair.a, pair.b}, given);
  }
  return check;
}

}  // namespace sepset
