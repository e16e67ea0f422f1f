#include "sepset/io/results/test_result.hpp"

#include <nlohmann/json.hpp>
#include <numbers>

#include "sepset/stats/graph_check.hpp"

namespace sepset {
namespace {

std::string check_verdict(const GraphCheck& check) {
  if (check.implied == 0) return "nothing to test: the graph implies no independence";
  if (check.untestable == check.implied) return "no evidence: no independence could be tested";
  return fmt::format("{}: {} of {} rejected at alpha {:g} ({} tests, Holm's correction)",
                     check.rejected > 0 ? "the data contradict the graph" : "no violation found",
                     check.rejected, counted(check.implied - check.untestable, "independence"),
                     check.alpha, kTestKinds(check.kind));
}

std::string check_row(const ImpliedTest& implied) {
  const NamedTest& test = implied.test;
  const std::string numbers =
      test.result.testable
          ? fmt::format("{:<11} {:<11} {}", format_p(test.result.log_p),
                        format_p(implied.log_adjusted_p), implied.rejected ? "yes" : "no")
          : "not testable";
  return fmt::format("{:<32} {:>5} {:>9}  {} and {} given {{{}}}\n", numbers,
                     format_size(implied.size), test.result.rows, test.x, test.y,
                     join(test.given, ", "));
}

}  // namespace

std::string format_p(double log_p) {
  if (log_p > -700) return fmt::format("{:.3g}", std::exp(log_p));
  const double decimal = log_p / std::numbers::ln10;
  const double exponent = std::floor(decimal + 0.0002);  // so that 9.996 becomes 1.00
  return fmt::format("{:.2f}e{:.0f}", std::pow(10, decimal - exponent), exponent);
}

std::string format_size(const PartialAssociation& size) {
  if (!std::isfinite(size.value)) return {};
  return size.has_sign ? fmt::format("{:+.2f}", size.value) : fmt::format("{:.2f}", size.value);
}

std::string describe(const NamedTest& test) {
  const TestResult& result = test.result;
  const std::string question =
      fmt::format("{} test of {} and {} given {{{}}}, on {}", kTestKinds(test.kind), test.x, test.y,
                  join(test.given, ", "), counted(result.rows, "row"));
  if (!result.testable) {
    return question +
           "\nnot testable: there are no degrees of freedom, because the rows are too "
           "few, or one of the two is constant on them or determined by the given columns\n";
  }
  return fmt::format("{}\nstatistic {:.6g}, df {:.10g}, p {}\n", question, result.statistic,
                     result.df, format_p(result.log_p));
}

nlohmann::ordered_json test_json(const NamedTest& test) {
  using Json = nlohmann::ordered_json;
  const TestResult& result = test.result;
  const bool whole = result.df < 0x1p53 && result.df == std::floor(result.df);
  return {{"test", kTestKinds(test.kind)},
          {"x", test.x},
          {"y", test.y},
          {"given", test.given},
          {"rows", result.rows},
          {"testable", result.testable},
          {"statistic", result.statistic},
          {"df", whole ? Json(static_cast<std::int64_t>(result.df)) : Json(result.df)},
          {"p", result.testable ? Json(result.p()) : Json()},
          {"log_p", result.testable ? Json(result.log_p) : Json()}};
}

std::string describe(const GraphCheck& check) {
  std::string text = check_verdict(check) + "\n";
  if (check.untestable > 0) {
    text += fmt::format("not testable, for lack of degrees of freedom: {} of {}\n",
                        check.untestable, check.implied);
  }
  if (!check.worst.empty())
    text += "p           adjusted p  rejected  size      rows  independence\n";
  for (const ImpliedTest& implied : check.worst) text += check_row(implied);
  if (check.worst.size() < check.implied) {
    text += fmt::format("and {} more; raise --limit to list them\n",
                        check.implied - check.worst.size());
  }
  if (!check.worst.empty() && check.untestable < check.implied)
    text += "size: the partial correlation, or for unordered categories a strength from 0 to 1\n";
  return fmt::format("{}read as: {}\n", text, check.reading);
}

nlohmann::ordered_json test_json(const GraphCheck& check) {
  using Json = nlohmann::ordered_json;
  Json tests = Json::array();
  for (const ImpliedTest& implied : check.worst) {
    Json& entry = tests.emplace_back(test_json(implied.test));
    entry["adjusted_p"] =
        implied.test.result.testable ? Json(std::exp(implied.log_adjusted_p)) : Json();
    entry["rejected"] = implied.rejected;
    if (std::isfinite(implied.size.value)) entry[size_key(implied.size)] = implied.size.value;
  }
  return {{"reading", check.reading},       {"test", kTestKinds(check.kind)},
          {"alpha", check.alpha},           {"implied", check.implied},
          {"untestable", check.untestable}, {"rejected", check.rejected},
          {"tests", std::move(tests)}};
}

}  // namespace sepset
