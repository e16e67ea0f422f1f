#include "sepset/io/results/fit_report.hpp"

#include <nlohmann/json.hpp>

#include "sepset/io/results/fit_figures.hpp"

namespace sepset {
namespace {

std::string parameter_name(const Graph& graph, const Edge& edge) {
  return edge.from == edge.to ? graph.names()[edge.from] : graph.describe(edge);
}

std::string estimates_table(const GaussianFit& fit) {
  if (fit.estimates.empty()) return "";
  std::string text = estimates_heading();
  for (const Estimate& one : fit.estimates) {
    std::string of = parameter_name(fit.member.graph, one.edge);
    if (const std::optional<double> r = one.correlation)
      of += fmt::format("  ({}correlation {:+.3f})", one.edge.ends == kLine ? "partial " : "", *r);
    text += fmt::format("{:12.5g} {:12.3g} {:13.3f}  {:<12} {}\n", one.value, one.standard_error,
                        one.standardised, kEstimateKinds(one.kind), of);
  }
  return text;
}

std::string withheld_list(const GaussianFit& fit) {
  if (fit.withheld.empty()) return "";
  std::string text = "\nWithheld:\n";
  for (const auto& [kind, edge, reason] : fit.withheld) {
    text += fmt::format("  {} of {}: {}\n", kEstimateKinds(kind),
                        parameter_name(fit.member.graph, edge), reason);
  }
  return text;
}

}  // namespace

std::string estimates_heading() {
  return fmt::format("{:>12} {:>12} {:>13}  {:<12} of\n", "estimate", "std. error", "standardised",
                     "kind");
}

std::string describe(const GaussianFit& fit) {
  std::string text = describe_fit_figures(fit, "Gaussian", "the graph is complete");
  text += fit.through_mag
              ? "\nThe test is that of the graph's MAG. Estimates are given only for the graph's "
                "own parameters.\n"
              : fmt::format(
                    "\nThe estimates are those of the `{}` graph with exactly the edges below.\n",
                    kKinds(fit.member.kind.value_or(Kind::mamp)));
  return text + estimates_table(fit) + withheld_list(fit);
}

nlohmann::ordered_json fit_json(const GaussianFit& fit) {
  using Json = nlohmann::ordered_json;
  const Names& names = fit.member.graph.names();
  Json estimates = Json::array();
  for (const Estimate& one : fit.estimates) {
    estimates.push_back({{"kind", kEstimateKinds(one.kind)},
                         {"from", names[one.edge.from]},
                         {"to", names[one.edge.to]},
                         {"estimate", one.value},
                         {"se", one.standard_error},
                         {"standardised", one.standardised}});
    if (const std::optional<double> r = one.correlation)
      estimates.back()[one.edge.ends == kLine ? "partial_correlation" : "correlation"] = *r;
  }
  Json withheld = Json::array();
  for (const auto& [kind, edge, reason] : fit.withheld) {
    withheld.push_back({{"kind", kEstimateKinds(kind)},
                        {"from", names[edge.from]},
                        {"to", names[edge.to]},
                        {"reason", reason}});
  }
  Json json = fit_figures_json(fit);
  json["estimates"] = std::move(estimates);
  json["withheld"] = std::move(withheld);
  return json;
}

}  // namespace sepset
