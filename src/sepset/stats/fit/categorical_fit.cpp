#include "sepset/stats/fit/categorical_fit.hpp"

#include <bit>
#include <cmath>
#include <map>

#include "sepset/data/rows.hpp"
#include "sepset/stats/common/given_past.hpp"
#include "sepset/stats/fit/district_fit.hpp"
#include "sepset/stats/fit/sampling_units.hpp"

namespace sepset {
namespace {

constexpr double kRowsForEachCell = 5;  // with fewer, the chi-squared law is doubtful

std::vector<double> count_district(const Dataset& data, const CellLayout& layout) {
  std::vector<std::size_t> cells(data.rows);
  for (const Node v : layout.nodes()) {
    const Column& column = data.columns[v];
    for (std::size_t r = 0; r < data.rows; ++r)
      cells[r] = cells[r] * column.levels.size() + column.codes[r];
  }
  std::vector<double> counts(layout.size());
  const SamplingUnits units(data);
  for (std::size_t r = 0; r < data.rows; ++r) counts[cells[r]] += units.weight(r);
  return counts;
}

// That of the relative frequencies of whole rows.
double saturated_log_likelihood(const Dataset& data) {
  std::vector<std::uint64_t> keys(data.rows);
  std::uint64_t bound = 1;
  for (const Column& column : data.columns) {
    throw_if_cancelled();
    if (bound > UINT64_MAX / column.levels.size()) {  // number the keys that occur
      std::vector<std::uint64_t> sorted = keys;
      std::ranges::sort(sorted);
      for (std::uint64_t& key : keys) key = std::ranges::lower_bound(sorted, key) - sorted.begin();
      bound = data.rows;
    }
    for (std::size_t r = 0; r < data.rows; ++r)
      keys[r] = keys[r] * column.levels.size() + column.codes[r];
    bound *= column.levels.size();
  }
  std::vector<std::pair<std::uint64_t, double>> weighted(data.rows);
  const SamplingUnits units(data);
  double total = 0;
  for (std::size_t r = 0; r < data.rows; ++r) {
    weighted[r] = {keys[r], units.weight(r)};
    total += weighted[r].second;
  }
  std::ranges::sort(weighted);
  double sum = 0;
  double count = 0;
  for (std::size_t r = 0; r < data.rows; ++r) {
    count += weighted[r].second;
    if (r + 1 < data.rows && weighted[r + 1].first == weighted[r].first) continue;
    sum += count * std::log(count / total);
    count = 0;
  }
  return sum;
}

// Summed over the nodes outside a head and its tail, the kernel is P(head | tail) times a function
// of the tail alone.
HeadProbabilities head_probabilities(const HeadAndTail& entry, const LevelCounts& levels,
                                     const CellLayout& whole, const std::vector<double>& counts,
                                     const std::vector<double>& kernel) {
  throw_if_cancelled();
  const CellLayout layout(entry.tail, entry.head, levels);
  const std::vector<double> sums = whole.margin(kernel, layout);
  const std::vector<double> rows = whole.margin(counts, {entry.tail, {}, levels});
  HeadProbabilities table{entry.head, entry.tail, {}};
  for (std::size_t given = 0; given < rows.size(); ++given) {
    if (rows[given] == 0) continue;
    const std::size_t first = given * layout.width();
    HeadProbabilities::Row row{{},
                               static_cast<std::size_t>(std::max(std::round(rows[given]), 1.0)),
                               {&sums[first], &sums[first] + layout.width()}};
    for (std::size_t i = 0; i < entry.tail.size(); ++i)
      row.given.push_back(static_cast<Level>(layout.level(first, i)));
    const double total = std::accumulate(row.probabilities.begin(), row.probabilities.end(), 0.0);
    for (double& probability : row.probabilities) probability /= total;
    table.rows.push_back(std::move(row));
  }
  return table;
}

void compare_with_saturated(CategoricalFit& result, const Dataset& data, const NodeSet& past,
                            const Context& context) {
  double given_cells = 1;
  for (const Node v : past) given_cells *= static_cast<double>(data.columns[v].levels.size());
  const double given = past.empty() ? 0 : saturated_log_likelihood(select_variables(data, past));
  double cells = 1;
  for (const Column& column : data.columns) cells *= static_cast<double>(column.levels.size());
  result.deviance = 2 * (saturated_log_likelihood(data) - given - result.log_likelihood);
  if (std::isfinite(cells))
    result.df = cells - given_cells - static_cast<double>(result.parameters);
  const double rows = result.rows_worth();
  if (cells > rows) {
    result.no_test =
        "the table of all nodes has more cells than there are rows; use `test --graph`";
  } else if (result.df != 0.0 && cells * kRowsForEachCell > rows) {
    context.warn(
        fmt::format("p is inexact, as {:.0f} rows are few for a table of {:.0f} cells; `test "
                    "--graph` needs fewer",
                    rows, cells));
  }
}

// A head's parameters are the interactions that hold all of it, so margins add up by inclusion and
// exclusion. That is exact for a DAG.
double effective_parameters_of(const std::vector<District>& districts, const SamplingUnits& units) {
  std::map<NodeSet, int> signs;
  for (const District& district : districts) {
    for (const HeadAndTail& entry : district.heads) {
      for (std::size_t omitted = 0; omitted < std::size_t{1} << entry.head.size(); ++omitted) {
        NodeSet margin = entry.tail;
        for (std::size_t i = 0; i < entry.head.size(); ++i) {
          if ((omitted >> i & 1) == 0) margin.push_back(entry.head[i]);
        }
        signs[to_set(std::move(margin))] += std::popcount(omitted) % 2 == 0 ? 1 : -1;
      }
    }
  }
  double sum = 0;
  for (const auto& [margin, sign] : signs) {
    if (sign != 0) sum += sign * units.effective_parameters(margin);
  }
  return sum;
}

}  // namespace

CategoricalFit fit_categories(const Dataset& data, const Model& model, const Context& context) {
  const NodeSet past = past_nodes(data, model.graph);
  const std::optional<Model> member = member_without_lines(model, GraphClass::mag, past);
  if (!member) {
    fail(
        "a fit of categories needs a graph without -- edges, and none has the separations of this "
        "{}; judge it with `test --graph`",
        model.reading);
  }
  CategoricalFit result;
  const Dataset complete = result.begin(data, *member, context);
  LevelCounts levels;
  for (Node v = 0; v < complete.size(); ++v) {
    if (!complete.is_categorical(v)) fail("'{}' is not categorical", complete.names[v]);
    result.levels.push_back(complete.columns[v].levels);
    levels.push_back(result.levels.back().size());
  }
  std::vector<District> districts = districts_of(member->graph, levels);
  std::erase_if(districts,
                [&](const District& one) { return contains(past, one.heads[0].head[0]); });

  std::vector<DistrictFit> fits(districts.size());
  std::vector<std::vector<HeadProbabilities>> tables(districts.size());
  context.parallel_for(districts.size(), [&](std::size_t i, int) {
    context.checkpoint("fitting districts", i, districts.size());
    const CellLayout layout = districts[i].layout(levels);
    const std::vector<double> counts = count_district(complete, layout);
    fits[i] = fit_district(districts[i], levels, counts, Random(context.seed, i), context);
    const std::vector<double> kernel = std::exchange(fits[i].kernel, {});
    for (const HeadAndTail& entry : districts[i].heads)
      tables[i].push_back(head_probabilities(entry, levels, layout, counts, kernel));
  });
  for (std::size_t i = 0; i < districts.size(); ++i) {
    result.log_likelihood += fits[i].log_likelihood;
    result.parameters += districts[i].parameters;
    result.converged = result.converged && fits[i].converged;
    std::ranges::move(tables[i], std::back_inserter(result.tables));
  }
  compare_with_saturated(result, complete, past, context);
  double effective_parameters = 0;
  std::optional<double> effective_df;
  if (const SamplingUnits units(complete); !units.are_plain_rows()) {
    effective_parameters = effective_parameters_of(districts, units);
    if (result.no_test.empty()) {
      effective_df = units.effective_parameters(all_nodes(complete.size())) -
                     units.effective_parameters(past) - effective_parameters;
    }
  }
  result.finish(effective_parameters, effective_df, context);
  return result;
}

}  // namespace sepset
