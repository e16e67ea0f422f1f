// The figures that every fit has, in words and as JSON. `Fit` is a `GaussianFit` or a `TableFit`.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "sepset/base/name_list.hpp"
#include "sepset/base/words.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/results/test_result.hpp"

namespace sepset {

/// `no_test` is the reason to give if the fit has no p.
template <class Fit>
std::string describe_fit_figures(const Fit& fit, std::string_view model, std::string_view no_test) {
  std::string text =
      fmt::format("{} fit of this {}, on {}\n", model, fit.reading, counted(fit.rows, "row"));
  if constexpr (requires { fit.effective_rows; }) {
    if (const std::optional<double> worth = fit.effective_rows)
      text += fmt::format("rows count by their weights, and are worth {:.0f} in all\n", *worth);
    if (fit.groups > 0) text += fmt::format("the figures allow for {} groups\n", fit.groups);
    if (const std::optional<double> effect = fit.design_effect)
      text += fmt::format("the deviance is divided by a design effect of {:.2f}\n", *effect);
  }
  if (fit.incomplete_rows > 0)
    text += fmt::format("left out: {} with missing values\n", counted(fit.incomplete_rows, "row"));
  if (!fit.ignored_columns.empty())
    text += fmt::format("ignored, as not in the graph: {}\n", name_list(fit.ignored_columns));
  if (!fit.converged) text += "did not converge: these are the last values reached\n";
  if (const std::optional<double> deviance = fit.deviance)
    text += fmt::format("deviance {:.3f}, ", *deviance);
  if (const std::optional<double> df = fit.df) text += fmt::format("df {:.12g}, ", *df);
  text += fit.log_p ? "p " + format_p(*fit.log_p) : fmt::format("no test: {}", no_test);
  return text + fmt::format("\nBIC {:.3f} (lower is better), log-likelihood {:.3f}, {}\n", fit.bic,
                            fit.log_likelihood, counted(fit.parameters, "parameter"));
}

template <class Fit>
nlohmann::ordered_json fit_figures_json(const Fit& fit) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  const std::optional<double> df = fit.df;
  Json json = {{"deviance", or_null(fit.deviance)},
               {"df", df && *df < 0x1p53 ? Json(std::llround(*df)) : or_null(df)},
               {"p", fit.log_p ? Json(std::exp(*fit.log_p)) : Json()},
               {"log_p", or_null(fit.log_p)},
               {"bic", fit.bic},
               {"log_likelihood", fit.log_likelihood},
               {"parameters", fit.parameters},
               {"converged", fit.converged},
               {"rows", fit.rows},
               {"incomplete_rows", fit.incomplete_rows},
               {"ignored_columns", fit.ignored_columns},
               {"reading", fit.reading},
               {"member", graph_json(fit.member)}};
  if constexpr (requires { fit.effective_rows; }) {
    if (fit.effective_rows) json["effective_rows"] = or_null(fit.effective_rows);
    if (fit.groups > 0) json["groups"] = fit.groups;
    if (fit.design_effect) json["design_effect"] = or_null(fit.design_effect);
  }
  return json;
}

}  // namespace sepset
