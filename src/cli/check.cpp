// `check`: the classes that a graph belongs to, by its edges.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/graph_json.hpp"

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

int run_check(const Invocation& call) {
  const std::optional<GraphClass> asked = class_option(call);
  const GraphInput input(call);
  const Graph& graph = input.diagram().graph;
  std::vector<std::string> classes;
  std::string objections;
  Json violations = Json::object();
  for (const std::string_view name : kGraphClasses.words) {
    const GraphClass family = kGraphClasses.parse(name);
    const std::optional<Violation> violation = find_violation(graph, family);
    if (!violation) classes.emplace_back(name);
    if (!violation || asked.value_or(family) != family) continue;
    objections += fmt::format("not {}: {}\n", name, violation->reason);
    violations[std::string(name)] = {{"reason", violation->reason},
                                     {"path", edges_json(graph.names(), violation->path)}};
  }
  const bool yes = !asked || violations.empty();
  std::string text = fmt::format("classes: {}\n", classes.empty() ? "none" : join(classes, ", "));
  std::ranges::sort(classes);
  Json json = {{"classes", classes}, {"violations", violations}};
  if (asked) {
    text = yes ? fmt::format("yes: the graph is of class {}\n", kGraphClasses(*asked)) : "no\n";
    json["class"] = kGraphClasses(*asked);
    json["member"] = yes;
  }
  text += objections + reading_line(input.diagram(), json);
  call.answer(text, json);
  return yes ? kYes : kNo;
}

}  // namespace

Command check_command() {
  return {"check", "List the classes that a graph belongs to, and why not the others",
          graph_parameter() +
              Parameters{{"--class", Arity::optional,
                          "Answer yes or no for one of " + kGraphClasses.choices(), "CLASS"}} +
              question_parameters(),
          run_check, "Classes are judged by the edges alone, whatever the header says."};
}

}  // namespace sepset::cli
