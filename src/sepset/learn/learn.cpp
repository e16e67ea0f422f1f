#include "sepset/learn/learn.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/learn/line_separators.hpp"
#include "sepset/learn/order_learner.hpp"
#include "sepset/learn/paper_search.hpp"
#include "sepset/learn/stable_adjacencies.hpp"

namespace sepset {
namespace {

void search_as_in_paper(const Problem& problem, Nodes order, Learned& result) {
  const Adjacencies found = paper_adjacencies(problem, order);
  const auto verdict = [&](Node a, Node b, Node c) { return found.is_triplex(a, b, c); };
  result.diagram.graph = orient(found.skeleton, verdict, problem.family);
  result.illegal = why_not_essential(result.diagram.graph, problem.family);
}

void search_stably(const Problem& problem, Learned& result) {
  StableAdjacencies search(problem);
  search.run();
  Adjacencies found = std::move(search).result();
  if (problem.family == GraphClass::mamp || problem.family == GraphClass::amp) {
    remove_by_line_separators(problem, found);
  }
  const Verdicts verdicts = weigh_triples(problem, found);
  const Graph member = honour(problem, found.skeleton, verdicts);
  result.diagram.graph = essential_of(member, problem.family);
  result.overruled = overruled_by(member, verdicts);
}

// `order` has the variables that may have edges, in the user's order.
Learned run_search(const Names& names, const std::vector<Node>& order, const IndependenceTest& test,
                   const Statistics* statistics, const LearnOptions& options,
                   const Context& context, Clock::time_point start) {
  if (!is_chain_class(options.family)) {
    fail("cannot learn the class {}; choose mamp, amp, mvr or dag", kGraphClasses(options.family));
  }
  if (!(options.alpha > 0 && options.alpha < 1)) {
    fail("alpha must lie between 0 and 1, and {} does not", options.alpha);
  }
  if (!(options.penalty >= 0)) fail("the penalty must not be negative, and {} is", options.penalty);
  const Problem problem{names,  to_set(order),           options.family,
                        test,   std::log(options.alpha), options.max_depth.value_or(order.size()),
                        context};
  Learned result{{Graph(), essential_kind(options.family)}, options};
  const std::size_t earlier_tests = test.count();
  if (options.search == SearchKind::paper) {
    search_as_in_paper(problem, order, result);
  } else if (options.search == SearchKind::order) {
    const Graph member = statistics == nullptr
                             ? learn_by_order(problem)
                             : learn_by_order(problem, *statistics, options.penalty);
    result.diagram.graph = essential_of(member, options.family);
  } else {
    search_stably(problem, result);
  }
  result.finished = !context.should_stop();
  result.tests = test.count() - earlier_tests;
  result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  if (!result.finished) {
    result.diagram.attributes["unfinished"] = "true";
    context.warn("the search was stopped; this is the best graph so far, and it is unfinished");
  }
  if (result.illegal) {
    context.warn(fmt::format(
        "the result is not a legal essential graph of class {}, because the tests contradict each "
        "other: {}. The other searches always give a legal graph",
        kGraphClasses(options.family), *result.illegal));
  }
  return result;
}

}  // namespace

Learned learn(const Dataset& data, const LearnOptions& options, const Context& context) {
  const Clock::time_point start = Clock::now();
  const Statistics statistics(data, options.test, context);
  LearnOptions chosen = options;
  chosen.test = statistics.test_kind();
  std::vector<Node> order = data.file_order;
  std::erase_if(order, [&](Node v) { return is_constant(data, v); });
  return run_search(data.names, order, statistics.test(), &statistics, chosen, context, start);
}

Learned learn(const Oracle& oracle, const LearnOptions& options, const Context& context) {
  LearnOptions chosen = options;
  chosen.test.reset();
  return run_search(oracle.names(), all_nodes(oracle.names().size()), oracle, nullptr, chosen,
                    context, Clock::now());
}

}  // namespace sepset
