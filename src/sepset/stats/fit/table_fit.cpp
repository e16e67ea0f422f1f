#include "sepset/stats/fit/table_fit.hpp"

#include <cmath>

#include "sepset/data/rows.hpp"
#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/members.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/common/given_past.hpp"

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

Dataset TableFit::begin(const Dataset& data, const Model& fitted) {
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
  return complete;
}

void TableFit::finish(const Context& context) {
  bic = -2 * log_likelihood + static_cast<double>(parameters) * std::log(static_cast<double>(rows));
  if (df == 0.0) {
    deviance = 0;
    no_test = "the graph is complete";
  }
  if (deviance) deviance = std::max(*deviance, 0.0);
  if (deviance && df && no_test.empty()) log_p = log_chi_squared_tail(*deviance, *df);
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
