#include "sepset/stats/fit/table_fit.hpp"

#include <cmath>

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/members.hpp"
#include "sepset/stats/common/design_effects.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/common/given_past.hpp"
#include "sepset/stats/common/group_differences.hpp"

namespace sepset {
namespace {

Column column_on_rows(const Column& column, const std::vector<std::uint32_t>& rows) {
  Column part;
  part.kind = column.kind;
  if (!column.is_categorical()) {
    for (const std::uint32_t row : rows) part.values.push_back(column.values[row]);
    return part;
  }
  std::vector<bool> occurs(column.levels.size());
  for (const std::uint32_t row : rows) occurs[column.codes[row]] = true;
  std::vector<Level> codes(occurs.size());
  for (std::size_t level = 0; level < occurs.size(); ++level) {
    codes[level] = static_cast<Level>(part.levels.size());
    if (occurs[level]) part.levels.push_back(column.levels[level]);
  }
  for (const std::uint32_t row : rows) part.codes.push_back(codes[column.codes[row]]);
  return part;
}

void require_varying(const Dataset& data, const NodeSet& columns, std::string_view fault) {
  std::vector<std::string> constant;
  for (const Node v : columns) {
    if (is_constant(data, v)) constant.push_back(data.names[v]);
  }
  if (constant.empty()) return;
  fail("these columns are {}: {}; leave them out of the graph", fault, listing(constant));
}

}  // namespace

Dataset TableFit::begin(const Dataset& data, const Model& fitted, const Context& context) {
  const Names& names = fitted.graph.names();
  const NodeSet columns = data.names.at(names.all(), "column");
  require_varying(data, columns, "constant or empty");
  const std::vector<std::uint32_t> shared = shared_rows(data, columns);
  if (shared.empty()) fail("no row has a value in all of the graph's columns; fit a smaller graph");
  Dataset complete{names, all_nodes(names.size()), shared.size(), {}, {}};
  for (const Node v : columns) complete.columns.push_back(column_on_rows(data.columns[v], shared));
  require_varying(complete, all_nodes(names.size()), "constant on the complete rows");

  member = {fitted.graph, member_kind(fitted.family)};
  reading = fitted.reading;
  rows = shared.size();
  incomplete_rows = data.rows - rows;
  ignored_columns = data.names.of(subtract(all_nodes(data.size()), columns));
  const RowFacts& facts = data.row_facts;
  if (!facts.weight.empty()) {
    std::vector<double>& weights = complete.row_facts.weight;
    for (const std::uint32_t row : shared) weights.push_back(facts.weight[row]);
    effective_rows = static_cast<double>(rows) / effect_of_weights(weights);
    const double scale = *effective_rows / std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight *= scale;
  }
  if (facts.groups() > 1 && facts.group[shared.front()] != facts.group[shared.back()]) {
    for (std::size_t i = 0; i < rows; ++i) {
      if (i == 0 || facts.group[shared[i]] != facts.group[shared[i - 1]]) ++groups;
      complete.row_facts.group.push_back(static_cast<std::uint32_t>(groups - 1));
    }
  }
  if (groups > 0 && groups < kFewestGroups) {
    context.warn(fmt::format(
        "p and any standard errors are rough, as they rest on {} groups; to compare rows within "
        "groups, make the group a node of the graph in place of --group",
        groups));
  } else if (groups == 0 && facts.is_serial && facts.lags == 0) {
    context.warn(
        "a fit with categories takes the rows of a series as independent, so p and any standard "
        "errors may be far too small; give --lags, or use `test --graph`");
  }
  return complete;
}

void TableFit::finish(double effective_parameters, std::optional<double> effective_df,
                      const Context& context) {
  const bool is_plain = !effective_rows && groups == 0;
  bic = -2 * log_likelihood + (is_plain ? static_cast<double>(parameters) : effective_parameters) *
                                  std::log(rows_worth());
  if (df == 0.0) {
    deviance = 0;
    no_test = "the graph is complete";
  }
  if (deviance) deviance = std::max(*deviance, 0.0);
  if (deviance && df && no_test.empty()) {
    if (!is_plain && effective_df) {
      design_effect = std::max(*effective_df / *df, 1.0);
      *deviance /= *design_effect;
    }
    // The design effect is itself uncertain, so groups get an F test (Thomas and Rao 1987).
    const double below = *df * (static_cast<double>(groups) - 1);
    log_p = groups > 0 ? log_variance_ratio_tail(below / (below + *deviance), *df, below)
                       : log_chi_squared_tail(*deviance, *df);
  }
  if (!converged) {
    context.warn("the fit did not converge, so the deviance and the estimates are inexact");
  }
}

std::optional<Model> member_without_lines(const Model& model, GraphClass family, Nodes past) {
  if (!past.empty()) {
    Model joined = with_past_joined(model, past);
    // Of the equivalent graphs, this one keeps the arrows that point forwards.
    if (std::optional<Graph> directed = extend_lines(joined.graph);
        directed && is_chain_class(joined.family) && !differing_triplex(*directed, joined.graph)) {
      joined.graph = std::move(*directed);
    }
    const std::optional<Model> found = member_without_lines(joined, family);
    return found ? std::optional(with_past_apart(*found, past)) : std::nullopt;
  }
  Model member = maximal(model);
  if (!is_maximal(model)) member.reading += ", through its MAG";
  if (!member.graph.has_edge_type(kLine) && belongs_to(member.graph, family)) {
    const bool is_dag = !member.graph.has_edge_type(kBidirected);
    const bool is_chain = is_chain_class(member.family);
    member.family = is_dag ? GraphClass::dag : is_chain ? GraphClass::mvr : GraphClass::mag;
    return member;
  }
  for (const GraphClass other : {GraphClass::dag, GraphClass::mvr, GraphClass::mag}) {
    std::optional<Graph> found;
    for_each_member(member, {other}, [&](const Graph& graph) {
      found = graph;
      return false;
    });
    if (found) {
      member.graph = std::move(*found);
      member.family = other;
      member.reading += fmt::format(", through an equivalent {}", traits_of(other).reading);
      return member;
    }
    if (other == family) break;
  }
  return std::nullopt;
}

}  // namespace sepset
