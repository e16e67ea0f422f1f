#include "sepset/io/results/table_fit_report.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "sepset/io/results/fit_figures.hpp"
#include "sepset/io/results/fit_report.hpp"

namespace sepset {
namespace {

using FitJson = nlohmann::ordered_json;
using LevelNames = std::vector<std::vector<std::string>>;

constexpr std::size_t kMostShownCombinations = 32;
constexpr std::size_t kMostShownOutcomes = 16;

FitJson table_fit_json(const TableFit& fit, std::string_view model, const LevelNames& levels) {
  FitJson by_name = FitJson::object();
  for (Node v = 0; v < fit.member.graph.size(); ++v) {
    if (!levels[v].empty()) by_name[fit.member.graph.names()[v]] = levels[v];
  }
  FitJson json = {{"model", model}};
  json.update(fit_figures_json(fit));
  json["no_test"] = fit.log_p ? FitJson() : FitJson(fit.no_test);
  json["levels"] = std::move(by_name);
  return json;
}

// The levels of each combination of a head, in the order of its probabilities.
LevelNames head_outcomes(const NodeSet& head, const LevelNames& levels) {
  LevelNames outcomes = {{}};
  for (const Node v : head) {
    LevelNames longer;
    for (const std::vector<std::string>& outcome : outcomes) {
      for (const std::string& level : levels[v]) longer.emplace_back(outcome).push_back(level);
    }
    outcomes = std::move(longer);
  }
  return outcomes;
}

std::vector<std::string> given_levels(const HeadProbabilities& table,
                                      const HeadProbabilities::Row& row, const LevelNames& levels) {
  std::vector<std::string> given;
  given.reserve(table.tail.size());
  for (std::size_t i = 0; i < table.tail.size(); ++i)
    given.push_back(levels[table.tail[i]][row.given[i]]);
  return given;
}

std::string right_aligned(const LevelNames& lines) {
  std::vector<std::size_t> widths(lines[0].size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  std::string text;
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i)
      text += fmt::format("  {:>{}}", line[i], widths[i]);
    text += "\n";
  }
  return text;
}

std::string probability_table(const CategoricalFit& fit, const HeadProbabilities& table) {
  const Names& names = fit.member.graph.names();
  const LevelNames outcomes = head_outcomes(table.head, fit.levels);
  const std::size_t columns = std::min(outcomes.size(), kMostShownOutcomes);
  const std::size_t shown = std::min(table.rows.size(), kMostShownCombinations);
  LevelNames lines = {names.of(table.tail)};
  lines[0].emplace_back("rows");
  for (std::size_t i = 0; i < columns; ++i) lines[0].push_back(join(outcomes[i], ","));
  for (const HeadProbabilities::Row& row : std::span(table.rows).first(shown)) {
    std::vector<std::string>& line = lines.emplace_back(given_levels(table, row, fit.levels));
    line.push_back(std::to_string(row.rows));
    for (std::size_t i = 0; i < columns; ++i)
      line.push_back(fmt::format("{:.4f}", row.probabilities[i]));
  }
  std::string text = fmt::format("\nP({}{}{})\n{}", join(names.of(table.head), ", "),
                                 table.tail.empty() ? "" : " | ", join(names.of(table.tail), ", "),
                                 right_aligned(lines));
  if (shown < table.rows.size() || columns < outcomes.size()) {
    text += fmt::format("  cut short: the JSON has {} of {} probabilities\n",
                        counted(table.rows.size(), "line"), outcomes.size());
  }
  std::size_t combinations = 1;
  for (const Node v : table.tail) combinations *= fit.levels[v].size();
  if (combinations > table.rows.size()) {
    text += fmt::format("  no rows, and so no estimate, for {}\n",
                        counted(combinations - table.rows.size(), "other combination"));
  }
  return text;
}

std::string with_level(const MixedFit& fit, Node v, Level level) {
  const std::string& name = fit.member.graph.names()[v];
  return fit.levels[v].empty() ? name : name + "=" + fit.levels[v][level];
}

double variance_error(const MixedFit& fit, double variance) {
  return variance * std::sqrt(2 / static_cast<double>(fit.rows));
}

std::string regression_lines(const MixedFit& fit, const Regression& regression) {
  std::string text;
  const auto add = [&](const std::string& numbers, std::string_view kind, const std::string& of) {
    text += fmt::format("{:<39}  {:<12} {}\n", numbers, kind, of);
  };
  const auto numbers = [](double value, double error, double standardised) {
    return fmt::format("{:12.5g} {:12.3g}", value, error) +
           (std::isnan(standardised) ? "" : fmt::format(" {:13.3f}", standardised));
  };
  for (const RegressionCoefficient& one : regression.coefficients) {
    std::string of = with_level(fit, regression.response, one.level);
    if (one.parent != kNoNode) of = with_level(fit, one.parent, one.parent_level) + " -> " + of;
    add(one.status == CoefficientStatus::estimated
            ? numbers(one.value, one.standard_error, fit.standardised(regression.response, one))
            : fmt::format("{:>25}", fmt::format("none: {}", kCoefficientStatuses(one.status))),
        one.parent == kNoNode ? "intercept" : "coefficient", of);
  }
  if (const std::optional<double> variance = regression.variance) {
    add(numbers(*variance, variance_error(fit, *variance),
                fit.unexplained_share(regression.response, *variance)),
        "variance", with_level(fit, regression.response, 0));
  }
  return text;
}

}  // namespace

std::string describe(const CategoricalFit& fit) {
  std::string text = describe_fit_figures(fit, "Categorical", fit.no_test);
  text += fmt::format(
      "\nThese probabilities make up the `{}` graph that was fitted. Each table is given the "
      "variables on its left.\n",
      kKinds(fit.member.kind.value_or(Kind::mag)));
  for (const HeadProbabilities& table : fit.tables) text += probability_table(fit, table);
  return text;
}

std::string describe(const MixedFit& fit) {
  const Names& names = fit.member.graph.names();
  std::vector<std::string> references;
  for (Node v = 0; v < names.size(); ++v) {
    if (!fit.levels[v].empty()) references.push_back(with_level(fit, v, 0));
  }
  std::string text = describe_fit_figures(fit, "Mixed", fit.no_test);
  text += fmt::format(
      "\nA number is linear in its parents, and so are the log odds of a category's levels.\n"
      "Levels are compared with {}.\n",
      join(references, ", "));
  if (!fit.regressions.empty()) text += estimates_heading();
  for (const Regression& regression : fit.regressions) text += regression_lines(fit, regression);
  if (!fit.withheld.empty()) text += "\nWithheld:\n";
  for (const auto& [response, reason] : fit.withheld)
    text += fmt::format("  equation of {}: {}\n", names[response], reason);
  return text;
}

nlohmann::ordered_json fit_json(const CategoricalFit& fit) {
  const Names& names = fit.member.graph.names();
  FitJson tables = FitJson::array();
  for (const HeadProbabilities& table : fit.tables) {
    FitJson rows = FitJson::array();
    for (const HeadProbabilities::Row& row : table.rows) {
      rows.push_back({{"given", given_levels(table, row, fit.levels)},
                      {"rows", row.rows},
                      {"probabilities", row.probabilities}});
    }
    tables.push_back({{"head", names.of(table.head)},
                      {"tail", names.of(table.tail)},
                      {"outcomes", head_outcomes(table.head, fit.levels)},
                      {"distributions", std::move(rows)}});
  }
  FitJson json = table_fit_json(fit, "categorical", fit.levels);
  json["tables"] = std::move(tables);
  return json;
}

nlohmann::ordered_json fit_json(const MixedFit& fit) {
  const Names& names = fit.member.graph.names();
  const auto level_of = [&](Node v, Level level) {
    return v == kNoNode || fit.levels[v].empty() ? FitJson() : FitJson(fit.levels[v][level]);
  };
  FitJson estimates = FitJson::array();
  const auto add = [&](std::string_view kind, Node to, const RegressionCoefficient& one,
                       double standardised) {
    const bool is_known = one.status == CoefficientStatus::estimated;
    estimates.push_back(
        {{"kind", kind},
         {"from", names[one.parent == kNoNode ? to : one.parent]},
         {"to", names[to]},
         {"from_level", level_of(one.parent, one.parent_level)},
         {"to_level", level_of(to, one.level)},
         {"estimate", is_known ? FitJson(one.value) : FitJson()},
         {"se", is_known ? FitJson(one.standard_error) : FitJson()},
         {"standardised", std::isnan(standardised) ? FitJson() : FitJson(standardised)},
         {"status", kCoefficientStatuses(one.status)}});
  };
  for (const Regression& regression : fit.regressions) {
    for (const RegressionCoefficient& one : regression.coefficients)
      add(one.parent == kNoNode ? "intercept" : "coefficient", regression.response, one,
          fit.standardised(regression.response, one));
    if (const std::optional<double> variance = regression.variance) {
      add("variance", regression.response,
          {.value = *variance, .standard_error = variance_error(fit, *variance)},
          fit.unexplained_share(regression.response, *variance));
    }
  }
  FitJson withheld = FitJson::array();
  for (const auto& [v, reason] : fit.withheld) {
    withheld.push_back(
        {{"kind", "equation"}, {"from", names[v]}, {"to", names[v]}, {"reason", reason}});
  }
  FitJson json = table_fit_json(fit, "mixed", fit.levels);
  json["order"] = names.of(fit.order);
  json["estimates"] = std::move(estimates);
  json["withheld"] = std::move(withheld);
  return json;
}

}  // namespace sepset
