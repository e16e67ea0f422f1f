#include "sepset/stats/fit/mixed_fit.hpp"

#include <cmath>

#include "sepset/graph/traversal.hpp"
#include "sepset/stats/common/given_past.hpp"

namespace sepset {
namespace {

constexpr std::size_t kRowsForEachCoefficient = 10;  // with fewer, p is doubtful

Model mixed_member(const Dataset& data, const Model& model, Nodes past) {
  if (std::optional<Model> member = member_without_lines(model, GraphClass::dag, past))
    return *member;
  std::vector<std::string> categorical;
  for (const Node v : data.names.at(model.graph.names().all(), "column")) {
    if (data.is_categorical(v)) categorical.push_back(data.names[v]);
  }
  fail(
      "a fit of numbers and categories together needs a DAG, and none has the separations of this "
      "{}; judge it with `test --graph`, or name these columns after --numeric if they hold "
      "measurements: {}",
      model.reading, listing(categorical));
}

std::vector<Regression> regress_on_parents(const Dataset& data, const Graph& dag,
                                           const Context& context) {
  for (Node v = 0; v < dag.size(); ++v) {
    const std::size_t count = count_coefficients(data, v, dag.parents(v));
    if (count <= kMostRegressionCoefficients) continue;
    fail(
        "the regression of '{}' has {} coefficients, and the limit is {}; merge levels, or judge "
        "the graph with `test --graph`",
        dag.names()[v], count, kMostRegressionCoefficients);
  }
  std::vector<Regression> regressions(dag.size());
  context.parallel_for(regressions.size(), [&](std::size_t i, int) {
    context.checkpoint("fitting regressions", i, regressions.size());
    const auto v = static_cast<Node>(i);
    regressions[i] = regress_column(data, v, dag.parents(v), context);
  });
  for (Node v = 0; v < dag.size(); ++v) {
    if (std::isfinite(regressions[v].log_likelihood)) continue;
    fail("'{}' is a linear function of {} on the {}; leave one of them out of the graph",
         dag.names()[v], listing(dag.names().of(dag.parents(v))),
         counted(data.rows, "complete row"));
  }
  for (const Regression& regression : regressions) {
    if (std::isnormal(regression.variance.value_or(1))) continue;
    fail("the variance of '{}' is past the range of numbers; change its unit",
         dag.names()[regression.response]);
  }
  return regressions;
}

// Returns the effective parameters that the complete DAG has besides, if it can be fitted.
std::optional<double> compare_with_complete(MixedFit& result, const Dataset& data,
                                            std::size_t given, const Context& context) {
  const std::vector<Node>& order = result.order;
  std::vector<std::size_t> lacking;  // the places of the nodes that lack an arrow
  std::size_t most = 0;
  double work = 0;
  for (std::size_t i = given; i < order.size(); ++i) {
    if (result.member.graph.parents(order[i]).size() == i) continue;
    lacking.push_back(i);
    const std::size_t count = count_coefficients(data, order[i], Nodes(order.data(), i));
    most = std::max(most, count);
    work +=
        static_cast<double>(data.rows * count * count) * (data.is_categorical(order[i]) ? 20 : 1);
    if (most > kMostRegressionCoefficients || most >= data.rows || work > kMostCompleteDagWork) {
      result.no_test = fmt::format("the complete DAG is too large{}; use `test --graph`",
                                   most >= data.rows ? " for these rows" : "");
      return std::nullopt;
    }
  }
  std::vector<Regression> complete(lacking.size());
  context.parallel_for(lacking.size(), [&](std::size_t i, int) {
    context.checkpoint("fitting the complete graph", i, lacking.size());
    complete[i] = regress_column(data, order[lacking[i]], Nodes(order.data(), lacking[i]), context);
  });
  double gain = 0;
  double df = 0;
  double effective_df = 0;
  bool is_separated = false;
  for (const Regression& full : complete) {
    if (!std::isfinite(full.log_likelihood)) {
      result.no_test =
          fmt::format("'{}' is a linear function of other nodes", data.names[full.response]);
      return std::nullopt;
    }
    const Regression& own = result.regressions[full.response];
    gain += full.log_likelihood - own.log_likelihood;
    df += static_cast<double>(full.parameters) - static_cast<double>(own.parameters);
    effective_df += full.effective_parameters - own.effective_parameters;
    is_separated = is_separated || full.is_separated();
    result.converged = result.converged && full.converged;
  }
  result.deviance = 2 * gain;
  result.df = df;
  if (df == 0) return 0;
  if (most * kRowsForEachCoefficient > data.rows) {
    context.warn(fmt::format(
        "p is inexact, as {} rows are few for a regression of {} coefficients in the complete DAG",
        data.rows, most));
  } else if (is_separated) {
    context.warn("p is inexact, as a category is separated in the complete DAG");
  }
  return effective_df;
}

// A regression is a node's own equation where a Gaussian fit would give its error variance.
void withhold_foreign_equations(MixedFit& result, const Model& member) {
  if (!member.source) return;
  for (WithheldParameter& parameter : identify(member, {}).withheld) {
    if (parameter.kind == EstimateKind::variance)
      result.withheld.push_back({parameter.edge.from, std::move(parameter.reason)});
  }
  std::erase_if(result.regressions, [&](const Regression& regression) {
    return std::ranges::count(result.withheld, regression.response, &MixedFit::Withheld::response) >
           0;
  });
}

}  // namespace

MixedFit fit_mixed(const Dataset& data, const Model& model, const Context& context) {
  const NodeSet past = past_nodes(data, model.graph);
  const Model member = mixed_member(data, model, past);
  MixedFit result;
  const Dataset complete = result.begin(data, member, context);
  for (const Column& column : complete.columns) result.levels.push_back(column.levels);
  result.order = topological_order(member.graph);
  std::stable_partition(result.order.begin(), result.order.end(),
                        [&](Node v) { return contains(past, v); });
  result.regressions = regress_on_parents(complete, member.graph, context);
  result.deviations.assign(complete.size(), 1);
  for (Node v = 0; v < complete.size(); ++v) {
    if (!complete.is_categorical(v))
      result.deviations[v] =
          std::sqrt(regress_column(complete, v, {}, context).variance.value_or(1));
  }
  std::vector<std::string> separated;
  double effective_parameters = 0;
  const auto is_given = [&](const Regression& one) { return contains(past, one.response); };
  for (const Regression& regression : result.regressions) {
    if (is_given(regression)) continue;
    result.log_likelihood += regression.log_likelihood;
    result.parameters += regression.parameters;
    effective_parameters += regression.effective_parameters;
    result.converged = result.converged && regression.converged;
    if (regression.is_separated()) separated.push_back(complete.names[regression.response]);
  }
  if (!separated.empty()) {
    context.warn(fmt::format(
        "some coefficients have no finite estimate, as the parents rule out levels of {} in some "
        "rows (separation); the log-likelihood is its limit",
        listing(separated)));
  }
  const std::optional<double> effective_df =
      compare_with_complete(result, complete, past.size(), context);
  std::erase_if(result.regressions, is_given);
  withhold_foreign_equations(result, member);
  result.finish(effective_parameters, effective_df, context);
  return result;
}

}  // namespace sepset
