#include "sepset/io/test_result.hpp"

#include <nlohmann/json.hpp>
#include <numbers>

namespace sepset {

std::string format_p(double log_p) {
  if (log_p > -700) return fmt::format("{:.3g}", std::exp(log_p));
  const double decimal = log_p / std::numbers::ln10;
  const double exponent = std::floor(decimal + 0.0002);  // so that 9.996 becomes 1.00
  return fmt::format("{:.2f}e{:.0f}", std::pow(10, decimal - exponent), exponent);
}

std::string describe(const NamedTest& test) {
  const TestResult& result = test.result;
  const std::string question =
      fmt::format("{} test of {} and {} given {{{}}}, on {}", kTestKinds(test.kind), test.x, test.y,
                  join(test.given, ", "), counted(result.rows, "row"));
  if (!result.testable) {
    return question +
           "\nnot testable: there are no degrees of freedom, because the rows are too "
           "few or the given columns determine one of the two\n";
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

}  // namespace sepset
