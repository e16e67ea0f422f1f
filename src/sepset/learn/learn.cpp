#include "sepset/learn/learn.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/learn/constraint/objections.hpp"
#include "sepset/learn/constraint/paper_search.hpp"
#include "sepset/learn/constraint/stable_learner.hpp"
#include "sepset/learn/order/chance_edges.hpp"
#include "sepset/learn/order/order_search.hpp"
#include "sepset/learn/order/refitting.hpp"
#include "sepset/learn/order_learner.hpp"
#include "sepset/learn/over_time.hpp"
#include "sepset/learn/search/assumed_marks.hpp"
#include "sepset/learn/undirected.hpp"
#include "sepset/stats/scores/edge_count_score.hpp"
#include "sepset/stats/scores/score_test.hpp"

namespace sepset {
namespace {

// Where the answers come from: data, a score alone, or a test alone.
struct Source {
  const Names& names;
  const IndependenceTest& test;
  std::vector<Node> order;  // the user's
  NodeSet constant = {};
  const StatisticalModel* model = nullptr;
  const LocalScore* score = nullptr;  // if there is no model
  TimeSlices time = {};
  const RegimeModel* regimes = nullptr;  // the model, if the rows have regimes
};

void check(const LearnOptions& options, Node variables) {
  if (variables > kMostLearnedVariables) {
    fail("{} variables are more than the limit of {} for learning; choose some with --columns",
         variables, kMostLearnedVariables);
  }
  if (!is_maximal(options.family)) {
    fail("cannot learn the class {}; choose one of {}", kGraphClasses(options.family),
         kLearnedClasses.choices());
  }
  const KnowledgeSpec& knowledge = options.knowledge;
  if (options.undirected && (!knowledge.tiers.empty() || !knowledge.forbidden.empty() ||
                             !knowledge.required.empty() || !knowledge.causeless.empty())) {
    fail(
        "the class ug has no directions, so knowledge may only say which pairs are adjacent; for "
        "tiers or arrows, use --class amp");
  }
  if (!(options.alpha > 0 && options.alpha < 1)) {
    fail("alpha must lie between 0 and 1, and {} does not", options.alpha);
  }
  if (!(options.penalty >= 0)) fail("the penalty must not be negative, and {} is", options.penalty);
}

// `covering` becomes the DAG of the first stage, if a model gave the score.
Graph member_by_order(const Problem& problem, const Source& source, const LearnOptions& options,
                      std::optional<Graph>& covering) {
  const EdgeCountScore edge_count(problem.test, problem.log_alpha);
  const std::unique_ptr<LocalScore> of_model =
      source.model != nullptr ? source.model->score(options.penalty, problem.context) : nullptr;
  const LocalScore* score = of_model ? of_model.get() : source.score;
  if (options.undirected) return learn_undirected(problem, score != nullptr ? *score : edge_count);
  OrderLearner learner{.score = score != nullptr ? *score : edge_count,
                       .score_is_the_test = score == nullptr,
                       .skip = options.skip,
                       .given_order = source.order};
  if (source.model != nullptr) {
    learner.component_score = [&](const Graph& dag) {
      covering = dag;
      return source.model->component_score(options.penalty, dag);
    };
  }
  Graph member = learn_by_order(problem, learner);
  if (source.regimes == nullptr || !covering) return member;
  return thinned_only_beyond_dags(problem, *covering, member);
}

// A member of the class, unless the paper's search gave a graph as it stands.
std::optional<Graph> find_member(const Problem& problem, const Source& source, Learned& result,
                                 std::optional<Graph>& covering) {
  switch (result.options.undirected ? SearchKind::order : result.options.search) {
    case SearchKind::order:
      return member_by_order(problem, source, result.options, covering);
    case SearchKind::stable:
      return stable_member(problem, source.model != nullptr, result.overruled);
    case SearchKind::paper:
      break;
  }
  Adjacencies found = paper_adjacencies(problem, source.order);
  if (!problem.knowledge.empty() || source.regimes != nullptr || problem.context.should_stop()) {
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

// Without the statements that leave a pair a `--` or `<->` edge but no arrow.
KnowledgeSpec relaxed_for_dag(KnowledgeSpec spec, const Knowledge& knowledge, const Names& names,
                              GraphClass family) {
  std::erase_if(spec.forbidden, [&](const auto& arrow) {
    const Node a = names.at(arrow.first);
    const Node b = names.at(arrow.second);
    return !knowledge.allows_any(a, b, GraphClass::dag) && knowledge.allows_any(a, b, family);
  });
  if (std::ranges::count(edge_types(family), kBidirected) > 0) {
    for (KnowledgeSpec::Tier& tier : spec.tiers) tier.causes_only_next = false;
  }
  return spec;
}

// Constant variables stay out of the search, or where an edge is required, get only that.
Knowledge knowledge_of(const KnowledgeSpec& spec, Source& source) {
  Knowledge knowledge = spec == KnowledgeSpec{} && source.time.empty()
                            ? Knowledge()
                            : Knowledge(source.names, spec, source.time);
  for (const Node v : source.constant) {
    if (knowledge.partners(v).empty()) {
      std::erase(source.order, v);
    } else {
      knowledge.isolate(v);
    }
  }
  return knowledge;
}

Problem with_knowledge(const Problem& problem, const Knowledge& knowledge) {
  return {problem.names, problem.variables, problem.family,    knowledge,
          problem.test,  problem.log_alpha, problem.max_depth, problem.context};
}

// Turns the member so that it agrees with the experiments, and shows its class with their marks.
Diagram show_with_experiments(const Problem& problem, Source source, std::optional<Graph> dag,
                              Graph& member, Learned& result) {
  const LearnOptions& options = result.options;
  if (!dag) {
    const Problem covering = with_knowledge(problem, problem.covering_knowledge());
    const std::unique_ptr<LocalScore> score = source.model->score(options.penalty, problem.context);
    dag = search_orders(covering, *score);
    remove_chance_edges(covering, *score, *dag);
  }
  result.experiments = read_experiments(problem, *source.regimes, options.penalty, *dag, member);
  const Knowledge all = knowledge_of(with_settled(options.knowledge, result.experiments), source);
  member = member_with_settled_marks(with_knowledge(problem, all), *dag, member);
  Diagram diagram = show_class(with_knowledge(problem, all), member);
  const Knowledge settled = knowledge_of(result.experiments.settled, source);
  label_settled_marks(problem.knowledge.is_only_time()
                          ? diagram.graph
                          : show_class(with_knowledge(problem, settled), member).graph,
                      diagram);
  return diagram;
}

enum class Checks : std::uint8_t { none, all };

Learned run_search(Source source, const LearnOptions& options, const Context& context,
                   Checks checks) {
  const Knowledge knowledge = knowledge_of(options.knowledge, source);
  const Knowledge relaxed = knowledge_of(
      relaxed_for_dag(options.knowledge, knowledge, source.names, options.family), source);
  const Problem problem{source.names,
                        to_set(source.order),
                        options.family,
                        knowledge,
                        source.test,
                        std::log(options.alpha),
                        options.max_depth.value_or(source.order.size()),
                        context,
                        &relaxed};
  Learned result{{}, options};
  const std::size_t earlier_tests = source.test.count();
  std::optional<Graph> covering;
  result.member = find_member(problem, source, result, covering);
  result.finished = !context.should_stop();
  result.untiered = knowledge.untiered();
  const bool orients = !options.undirected && std::ranges::count(options.skip, Stage::orient) == 0;
  if (result.member && source.regimes != nullptr && result.finished) {
    result.diagram =
        show_with_experiments(problem, source, std::move(covering), *result.member, result);
    result.finished = !context.should_stop();
  } else if (result.member && orients) {
    result.diagram = show_class(problem, *result.member);
  }
  if (result.member && !orients) result.diagram = {*result.member, member_kind(options.family)};
  if (result.member && checks == Checks::all) {
    if (source.model != nullptr && options.search == SearchKind::order)
      result.missing_edges = missing_edges(problem, *result.member);
    if (!knowledge.is_only_time() && result.finished) {
      LearnOptions plain = options;
      plain.knowledge = {};
      const Learned unaided = run_search(source, plain, context, Checks::none);
      plain.search = SearchKind::stable;  // for the paper's search, which gives no member
      const std::optional<Graph> second =
          unaided.member ? unaided.member : run_search(source, plain, context, Checks::none).member;
      result.finished = !context.should_stop();
      if (result.finished && second)
        result.objections = objections(problem, *result.member, *second);
      if (result.finished && orients)
        label_steered_marks(unaided.diagram.graph, options.family, result.diagram);
    }
  }
  result.tests = source.test.count() - earlier_tests;
  if (options.undirected) result.diagram.attributes["network"] = "true";
  if (!result.finished) result.diagram.attributes["unfinished"] = "true";
  return result;
}

Learned search_data(const Dataset& data, LearnOptions options, const Context& context,
                    Checks checks) {
  if (options.undirected && (data.row_facts.lags > 0 || !data.row_facts.regime.empty()))
    fail(
        "the class ug has no directions, and so takes neither --lags nor --regime; use --class "
        "amp");
  Statistics statistics(data, options.test, context, options.model);
  refit_to_own_graph(data, statistics, options.penalty, context);
  options.test = statistics.test_kind();
  options.model = statistics.model_name();
  const TimeSlices time(data.names, data.row_facts.lags);
  Learned learned =
      run_search({data.names, statistics.test(), data.file_order, constant_variables(data),
                  &statistics.model(), nullptr, time, statistics.regimes()},
                 options, context, checks);
  repeat_over_time(time, learned);
  if (checks == Checks::none) return learned;
  learned.sizes =
      edge_sizes(data, statistics.model(), learned.diagram.graph, options.undirected, context);
  learned.report =
      statistics.model().report(options.penalty, learned.member.value_or(Graph(data.names)));
  for (std::uint32_t& row : learned.report.wild_rows)
    row = data.row_facts.source.empty() ? row : data.row_facts.source[row];
  return learned;
}

template <class Search>
Learned timed(const Context& context, Search&& search) {
  const Clock::time_point start = Clock::now();
  Learned result = search();
  result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  warn_about(result, context);
  return result;
}

Learned search_without_data(const Source& source, LearnOptions options, const Context& context) {
  check(options, source.names.size());
  options.test.reset();
  options.model.clear();
  return timed(context, [&] { return run_search(source, options, context, Checks::all); });
}

}  // namespace

Learned learn(const Dataset& data, const LearnOptions& options, const Context& context) {
  check(options, data.size());
  if (data.rows < std::max<std::size_t>(data.size(), 20)) {
    context.warn(fmt::format("{} are few for {}: expect both missing and spurious edges",
                             counted(data.rows, "row"), counted(data.size(), "variable")));
  }
  return timed(context, [&] { return search_data(data, options, context, Checks::all); });
}

Graph learn_graph(const Dataset& data, const LearnOptions& options, const Context& context) {
  check(options, data.size());
  Learned learned = search_data(data, options, context, Checks::none);
  if (!learned.finished) context.throw_if_stopped();
  return std::move(learned.diagram.graph);
}

Learned learn(const Names& names, const LocalScore& score, const LearnOptions& options,
              const Context& context) {
  const ScoreTest test(score);
  return search_without_data({names, test, all_nodes(names.size()), {}, nullptr, &score}, options,
                             context);
}

Learned learn(const Names& names, const IndependenceTest& test, const LearnOptions& options,
              const Context& context) {
  return search_without_data({names, test, all_nodes(names.size())}, options, context);
}

}  // namespace sepset
