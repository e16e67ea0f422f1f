#include "sepset/stats/gaussian_fit.hpp"

#include <cmath>
#include <numbers>

#include "sepset/base/random.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/stats/additive/row_allowance.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/common/given_past.hpp"
#include "sepset/stats/fit/component_fit.hpp"

namespace sepset {
namespace {

constexpr double kFitTolerance = 1e-13;  // on the discrepancy, for each node of a component
constexpr double kRestartWork = 2e7;     // starts, times the cube of the parameters
constexpr double kIterationWork = 1e10;  // iterations, times the same

void require_varying_numbers(const Dataset& data, const NodeSet& columns) {
  std::vector<std::string> constant;
  std::vector<std::string> categorical;
  for (const Node v : columns) {
    if (is_constant(data, v)) constant.push_back(data.names[v]);
    if (data.is_categorical(v)) categorical.push_back(data.names[v]);
  }
  if (!constant.empty()) {
    fail("these columns are constant or empty: {}; leave them out of the graph", listing(constant));
  }
  if (!categorical.empty()) {
    fail(
        "a Gaussian fit needs numbers, but these columns are categorical: {}; leave them out of "
        "the graph or, if they hold measurements with few whole values, name them after --numeric",
        listing(categorical));
  }
}

// The log-determinant of the correlations, which is the discrepancy of the complete graph.
double complete_discrepancy(const Correlations& s, const Names& names) {
  if (std::cmp_less_equal(s.rows, names.size())) {
    fail("a fit of {} needs at least {} complete rows, but the data have {}; use a smaller graph",
         counted(names.size(), "node"), names.size() + 1, s.rows);
  }
  Cholesky factor;
  const auto is_regular = [&](Node size) {
    factor.factor(size, [&](std::size_t i, std::size_t j) { return s[i][j]; });
    return factor.full_rank();
  };
  if (is_regular(names.size())) return factor.log_determinant();
  Node first = 0;  // the first node that the earlier ones determine
  for (Node last = names.size() - 1; first < last;) {
    const Node middle = (first + last) / 2;
    if (is_regular(middle + 1)) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  is_regular(first);
  std::vector<double> weights(s[first], s[first] + first);
  factor.solve(weights.data());
  std::vector<std::string> others;
  for (Node v = 0; v < first; ++v) {
    if (std::abs(weights[v]) > std::sqrt(kDetermined)) others.push_back(names[v]);
  }
  if (others.empty()) {
    fail("'{}' is constant on the complete rows; leave it out of the graph", names[first]);
  }
  fail(
      "the covariance matrix is singular: '{}' is a linear function of {}; leave one of them out "
      "of the graph",
      names[first], listing(others));
}

std::size_t count_parameters(const Graph& graph, const NodeSet& members) {
  std::size_t count = members.size();
  for (const Node v : members) {
    for (const Link& link : graph.links(v)) {
      count += kToParents(link) || (kSideways(link) && link.node < v) ? 1 : 0;
    }
  }
  if (count > kMostComponentParameters) {
    fail("the component of '{}' has {} parameters, and the limit is {}; fit a smaller graph",
         graph.names()[members[0]], count, kMostComponentParameters);
  }
  return count;
}

struct BestFit {
  ComponentFit fit;
  bool converged = false;
};

BestFit fit_from_many_starts(const Correlations& s, const Graph& graph, const NodeSet& members,
                             Random random) {
  const double work = std::pow(static_cast<double>(count_parameters(graph, members)), 3);
  const int iterations = static_cast<int>(std::clamp(kIterationWork / work, 100.0, 20000.0));
  const int restarts =
      members.size() < 2 ? 0 : static_cast<int>(std::min(kRestartWork / work, 30.0));
  const double tolerance = kFitTolerance * static_cast<double>(members.size());
  BestFit best;
  best.converged = best.fit.fit(s, graph, members, tolerance, iterations);
  if (!std::isfinite(best.fit.discrepancy())) {
    fail("the columns {} are too nearly collinear to fit; leave one of them out of the graph",
         listing(graph.names().of(members)));
  }
  for (int restart = 0; restart < restarts; ++restart) {
    BestFit other = best;
    other.converged = other.fit.refit(random, tolerance, iterations);
    if (other.fit.discrepancy() < best.fit.discrepancy() - tolerance) best = std::move(other);
  }
  return best;
}

// From unit variances to the maximum likelihood deviations of the columns.
void rescale(Estimate& estimate, std::span<const double> deviations) {
  const double from = deviations[estimate.edge.from];
  const double to = deviations[estimate.edge.to];
  double factor = from * to;
  if (estimate.kind == EstimateKind::coefficient) factor = to / from;
  if (estimate.kind == EstimateKind::precision) factor = 1 / factor;
  estimate.standardised = estimate.value;
  estimate.value *= factor;
  estimate.standard_error *= factor;
}

// Fills in all that follows from the discrepancies of the graph and of the complete graph, both
// given the past.
void judge(GaussianFit& result, double discrepancy, double complete,
           std::span<const double> deviations, Nodes past) {
  const std::size_t n = deviations.size() - past.size();
  const std::size_t edges = result.member.graph.edge_count();
  const auto rows = static_cast<double>(result.rows);
  result.df = n * (n - 1) / 2 + n * past.size() - edges;
  if (result.df > 0) {
    result.deviance = std::max(0.0, rows * (discrepancy - complete));
    result.log_p = log_chi_squared_tail(result.deviance, static_cast<double>(result.df));
  }
  double loss = discrepancy;
  for (Node v = 0; v < std::ssize(deviations); ++v) {
    if (!contains(past, v))
      loss += 1 + std::log(2 * std::numbers::pi) + 2 * std::log(deviations[v]);
  }
  result.log_likelihood = -rows * loss / 2;
  result.parameters = 2 * n + edges;
  result.bic = rows * loss + static_cast<double>(result.parameters) * std::log(rows);
}

// The chi-squared law needs many more rows than nodes. The mean deviance of independent variables
// shows how far off it is; this warns from half a standard deviation.
void warn_of_few_rows(const GaussianFit& result, const Context& context) {
  if (result.df == 0) return;
  const Node n = result.member.graph.size();
  const auto rows = static_cast<double>(result.rows);
  const auto df = static_cast<double>(result.df);
  double mean = 0;
  for (Node i = 1; i < n; ++i) mean -= rows * std::log1p(-i / (rows - 1));
  const double expected = df * mean / (n * (n - 1) / 2.0);
  if (expected - df < std::sqrt(2 * df) / 2) return;
  context.warn(fmt::format(
      "p is too small, as {} rows are few for {} nodes: a true graph would have a deviance of "
      "about {:.0f}, not {}",
      result.rows, n, expected, result.df));
}

}  // namespace

GaussianFit fit(const Dataset& data, const Model& model, const Context& context) {
  const Names& names = model.graph.names();
  if (names.size() == 0 || names.size() > kMostFittedNodes) {
    fail("a fit takes from 1 to {} nodes, but the graph has {}", kMostFittedNodes, names.size());
  }
  const NodeSet columns = data.names.at(names.all(), "column");
  require_varying_numbers(data, columns);
  Dataset part = select_variables(data, columns);
  if (!all_complete(data, columns)) part = select_rows(part, shared_rows(data, columns));
  if (data.row_facts.is_serial && data.row_facts.step.empty()) {
    context.warn(
        "the fit takes the rows as independent, so its p and errors are too small; with --time it "
        "allows for the rows before");
    part.row_facts.is_serial = false;
  }
  const Correlations s = allowed_correlations(part, context);
  double complete = complete_discrepancy(s, names);

  GaussianFit result;
  const NodeSet past = past_nodes(data, model.graph);
  const Model joined = with_past_joined(model, past);
  const Model member = maximal(joined);
  result.member = {with_past_apart(member, past).graph, member_kind(member.family)};
  result.reading = joined.reading + (is_maximal(model) ? "" : ", through its MAG");
  result.rows = s.rows;
  result.incomplete_rows = data.rows - part.rows;
  for (Node v = 0; v < data.size(); ++v) {
    if (!contains(columns, v)) result.ignored_columns.push_back(data.names[v]);
  }

  const std::vector<NodeSet> parts = group_by(components(member.graph, kSideways));
  std::vector<BestFit> fits(parts.size());
  context.parallel_for(parts.size(), [&](std::size_t i, int) {
    context.checkpoint("fitting components", i, parts.size());
    fits[i] = fit_from_many_starts(s, member.graph, parts[i], Random(context.seed, i));
  });
  double discrepancy = 0;
  std::vector<FittedComponent> fitted;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const ComponentFit& part = fits[i].fit;
    if (contains(past, parts[i][0])) {
      complete -= part.discrepancy();
    } else {
      discrepancy += part.discrepancy();
    }
    result.converged = result.converged && fits[i].converged;
    fitted.push_back({parts[i], part.coefficients(), part.error_covariance()});
  }
  if (!result.converged) {
    context.warn("the fit did not converge, so the deviance is too high and the estimates inexact");
  }

  const auto rows = static_cast<double>(s.rows);
  std::vector<double> deviations = s.deviations;
  for (double& deviation : deviations) deviation *= std::sqrt((rows - 1) / rows);
  Identification identified =
      identify(member, estimates_with_errors(member.graph, fitted, s.rows, context));
  result.through_mag = member.graph != drawn_model(member).graph;
  result.estimates = std::move(identified.estimates);
  result.withheld = std::move(identified.withheld);
  const auto is_given = [&](const auto& parameter) { return contains(past, parameter.edge.to); };
  std::erase_if(result.estimates, is_given);
  std::erase_if(result.withheld, is_given);
  for (Estimate& estimate : result.estimates) rescale(estimate, deviations);
  judge(result, discrepancy, complete, deviations, past);
  warn_of_few_rows(result, context);
  return result;
}

}  // namespace sepset
