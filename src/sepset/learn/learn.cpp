#include "sepset/learn/learn.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/learn/constraint/objections.hpp"
#include "sepset/learn/constraint/paper_search.hpp"
#include "sepset/learn/constraint/stable_learner.hpp"
#include "sepset/learn/order_learner.hpp"
#include "sepset/learn/search/assumed_marks.hpp"

namespace sepset {
namespace {

// Where the answers come from: data, or a test alone.
struct Source {
  const Names& names;
  const IndependenceTest& test;
  std::vector<Node> order;  // the user's
  NodeSet constant = {};
  const Statistics* statistics = nullptr;
};

void check(const LearnOptions& options, Node variables) {
  if (variables > kMostLearnedVariables) {
    fail("{} variables are more than the limit of {} for learning; choose some with --columns",
         variables, kMostLearnedVariables);
  }
  if (!is_maximal(options.family)) {
    fail("cannot learn the class {}; choose mamp, amp, mvr, dag or mag",
         kGraphClasses(options.family));
  }
  if (!(options.alpha > 0 && options.alpha < 1)) {
    fail("alpha must lie between 0 and 1, and {} does not", options.alpha);
  }
  if (!(options.penalty >= 0)) fail("the penalty must not be negative, and {} is", options.penalty);
}

// A member of the class, unless the paper's search gave a graph as it stands.
std::optional<Graph> find_member(const Problem& problem, const Source& source, Learned& result) {
  switch (result.options.search) {
    case SearchKind::order:
      return source.statistics == nullptr
                 ? learn_by_order(problem)
                 : learn_by_order(problem, *source.statistics, result.options.penalty);
    case SearchKind::stable:
      return legal_member(problem, stable_search(problem), result.overruled);
    case SearchKind::paper:
      break;
  }
  Adjacencies found = paper_adjacencies(problem, source.order);
  if (!problem.knowledge.empty() || problem.context.should_stop()) {
    return legal_member(problem, std::move(found), result.overruled, false);
  }
  const auto verdict = [&](Node a, Node b, Node c) { return found.is_triplex(a, b, c); };
  result.diagram = {orient(found.skeleton, verdict, problem.family),
                    essential_kind(problem.family)};
  result.illegal = why_not_essential(result.diagram.graph, problem.family);
  return std::nullopt;
}

void warn_about(const Learned& result, const Context& context) {
  if (!result.finished)
    context.warn("the search was stopped; this is the best graph so far, and it is unfinished");
  if (result.illegal) {
    context.warn(
        fmt::format("the result is not a legal {} of class {}, because the tests contradict each "
                    "other: {}. The other searches always give a legal graph",
                    is_chain_class(result.options.family) ? "essential graph" : "PAG",
                    kGraphClasses(result.options.family), *result.illegal));
  }
}

Learned run_search(Source source, const LearnOptions& options, const Context& context,
                   Clock::time_point start) {
  Knowledge knowledge = options.knowledge == KnowledgeSpec{}
                            ? Knowledge()
                            : Knowledge(source.names, options.knowledge);
  for (const Node v : source.constant) {
    if (knowledge.partners(v).empty()) {
      std::erase(source.order, v);
    } else {
      knowledge.isolate(v);
    }
  }
  const Problem problem{source.names,
                        to_set(source.order),
                        options.family,
                        knowledge,
                        source.test,
                        std::log(options.alpha),
                        options.max_depth.value_or(source.order.size()),
                        context};
  Learned result{{}, options};
  const std::size_t earlier_tests = source.test.count();
  result.member = find_member(problem, source, result);
  result.finished = !context.should_stop();
  result.tests = source.test.count() - earlier_tests;
  if (result.member) {
    result.diagram = show_class(problem, *result.member);
    result.objections = objections(problem, *result.member);
  }
  if (!result.finished) result.diagram.attributes["unfinished"] = "true";
  result.untiered = knowledge.untiered();
  result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  warn_about(result, context);
  return result;
}

}  // namespace

Learned learn(const Dataset& data, const LearnOptions& options, const Context& context) {
  const Clock::time_point start = Clock::now();
  check(options, data.size());
  if (data.rows < std::max<std::size_t>(data.size(), 20)) {
    context.warn(fmt::format("{} are few for {}: expect both missing and spurious edges",
                             counted(data.rows, "row"), counted(data.size(), "variable")));
  }
  const Statistics statistics(data, options.test, context);
  LearnOptions chosen = options;
  chosen.test = statistics.test_kind();
  return run_search(
      {data.names, statistics.test(), data.file_order, constant_variables(data), &statistics},
      chosen, context, start);
}

Learned learn(const Names& names, const IndependenceTest& test, const LearnOptions& options,
              const Context& context) {
  check(options, names.size());
  LearnOptions chosen = options;
  chosen.test.reset();
  return run_search({names, test, all_nodes(names.size())}, chosen, context, Clock::now());
}

}  // namespace sepset
