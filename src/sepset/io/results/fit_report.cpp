#include "sepset/io/results/fit_report.hpp"

#include <nlohmann/json.hpp>

#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/results/test_result.hpp"

namespace sepset {
namespace {

std::string parameter_name(const Graph& graph, const Edge& edge) {
  return edge.from == edge.to ? graph.names()[edge.from] : graph.describe(edge);
}

std::string estimates_table(const GaussianFit& fit) {
  if (fit.estimates.empty()) return "";
  std::string text = estimates_heading();
  for (const auto& [kind, edge, value, error] : fit.estimates) {
    text += fmt::format("{:12.5g} {:12.3g}  {:<12} {}\n", value, error, kEstimateKinds(kind),
                        parameter_name(fit.member.graph, edge));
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

std::string fit_remarks(std::size_t incomplete_rows, std::span<const std::string> ignored_columns,
                        bool converged) {
  std::string text;
  if (incomplete_rows > 0) {
    text += fmt::format("left out: {} with missing values\n", counted(incomplete_rows, "row"));
  }
  if (!ignored_columns.empty()) {
    text += fmt::format("ignored, as not in the graph: {}\n", listing(ignored_columns));
  }
  if (!converged) text += "did not converge: these are the last values reached\n";
  return text;
}

std::string bic_line(double bic, double log_likelihood, std::size_t parameters) {
  return fmt::format("BIC {:.3f} (lower is better), log-likelihood {:.3f}, {}\n", bic,
                     log_likelihood, counted(parameters, "parameter"));
}

std::string estimates_heading() {
  return fmt::format("{:>12} {:>12}  {:<12} of\n", "estimate", "std. error", "kind");
}

std::string describe(const GaussianFit& fit) {
  std::string text =
      fmt::format("Gaussian fit of this {}, on {}\n", fit.reading, counted(fit.rows, "row"));
  text += fit_remarks(fit.incomplete_rows, fit.ignored_columns, fit.converged);
  text += fmt::format("deviance {:.3f}, df {}, {}\n", fit.deviance, fit.df,
                      fit.log_p ? "p " + format_p(*fit.log_p) : "no test: the graph is complete");
  text += bic_line(fit.bic, fit.log_likelihood, fit.parameters);
  text += fit.through_mag
              ? "\nThe test is that of the graph's MAG. Estimates are given only for the graph's "
                "own parameters.\n"
              : fmt::format("\nThe member fitted is the `{}` graph with the edges below.\n",
                            kKinds(fit.member.kind.value_or(Kind::mamp)));
  return text + estimates_table(fit) + withheld_list(fit);
}

nlohmann::ordered_json fit_json(const GaussianFit& fit) {
  using Json = nlohmann::ordered_json;
  const Names& names = fit.member.graph.names();
  Json estimates = Json::array();
  for (const auto& [kind, edge, value, error] : fit.estimates) {
    estimates.push_back({{"kind", kEstimateKinds(kind)},
                         {"from", names[edge.from]},
                         {"to", names[edge.to]},
                         {"estimate", value},
                         {"se", error}});
  }
  Json withheld = Json::array();
  for (const auto& [kind, edge, reason] : fit.withheld) {
    withheld.push_back({{"kind", kEstimateKinds(kind)},
                        {"from", names[edge.from]},
                        {"to", names[edge.to]},
                        {"reason", reason}});
  }
  return {{"deviance", fit.deviance},
          {"df", fit.df},
          {"p", fit.log_p ? Json(std::exp(*fit.log_p)) : Json()},
          {"log_p", fit.log_p ? Json(*fit.log_p) : Json()},
          {"bic", fit.bic},
          {"log_likelihood", fit.log_likelihood},
          {"parameters", fit.parameters},
          {"converged", fit.converged},
          {"rows", fit.rows},
          {"incomplete_rows", fit.incomplete_rows},
          {"ignored_columns", fit.ignored_columns},
          {"reading", fit.reading},
          {"member", graph_json(fit.member)},
          {"estimates", estimates},
          {"withheld", withheld}};
}

}  // namespace sepset
