// `check`: the classes that a graph belongs to, by its edges.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/io/formats/graph_json.hpp"

namespace sepset::cli {
namespace {

using Json = nlohmann::ordered_json;

// How the other commands read the graph. A header can differ from the edges both ways: a `pdag`
// with lines is no DAG, and a graph of some class may not fit its own header.
std::string reading_line(const Diagram& diagram, Json& json) {
  try {
    const std::string reading = read_model(diagram).reading;
    json["reading"] = reading;
    return fmt::format("read as: {}\n", reading);
  } catch (const Error& error) {
    json["reading"] = nullptr;
    return diagram.kind ? fmt::format("note: {}\n", error.what()) : "";
  }
}

constexpr std::string_view kPag = "pag";

// Many graphs without circles are PAGs too, but only circles or the header make one read as such.
bool is_meant_as_pag(const Diagram& diagram) {
  return diagram.kind == Kind::pag || diagram.graph.has_circles();
}

std::optional<Violation> violation_of(const Diagram& diagram, std::string_view name) {
  if (name != kPag) return find_violation(diagram.graph, kGraphClasses.parse(name));
  const std::optional<std::string> reason = why_not_pag(diagram.without_assumptions());
  return reason ? std::optional(Violation{*reason, {}}) : std::nullopt;
}

int run_check(const Invocation& call) {
  std::optional<std::string_view> asked;
  if (call.has("--class")) {
    asked = call["--class"] == kPag ? kPag : kGraphClasses(kGraphClasses.parse(call["--class"]));
  }
  const GraphInput input(call);
  const Graph& graph = input.diagram().graph;
  const bool lists_pag = is_meant_as_pag(input.diagram());
  std::vector<std::string_view> names(kGraphClasses.words.begin(), kGraphClasses.words.end());
  if (lists_pag || asked == kPag) names.push_back(kPag);
  std::vector<std::string> classes;
  std::string objections;
  Json violations = Json::object();
  for (const std::string_view name : names) {
    const std::optional<Violation> violation = violation_of(input.diagram(), name);
    if (!violation && (name != kPag || lists_pag)) classes.emplace_back(name);
    if (!violation || asked.value_or(name) != name) continue;
    objections += fmt::format("not {}: {}\n", name, violation->reason);
    violations[std::string(name)] = {{"reason", violation->reason},
                                     {"path", edges_json(graph.names(), violation->path)}};
  }
  const bool yes = !asked || violations.empty();
  std::string text = fmt::format("classes: {}\n", classes.empty() ? "none" : join(classes, ", "));
  std::ranges::sort(classes);
  Json json = {{"classes", classes}, {"violations", violations}};
  if (asked) {
    text = yes ? fmt::format("yes: the graph is of class {}\n", *asked) : "no\n";
    json["class"] = *asked;
    json["member"] = yes;
  }
  text += objections + reading_line(input.diagram(), json);
  call.answer(text, json);
  return yes ? kYes : kNo;
}

}  // namespace

Command check_command() {
  return {
      "check", "List the classes that a graph belongs to, and why not the others",
      graph_parameter() +
          Parameters{{"--class", Arity::optional,
                      "Answer yes or no for pag, or one of " + kGraphClasses.choices(), "CLASS"}} +
          question_parameters(),
      run_check,
      "Classes are judged by the edges alone, whatever the header says. `pag` is listed only for a "
      "graph with circles or that header."};
}

}  // namespace sepset::cli
