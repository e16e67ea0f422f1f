// `equivalent` and `implies`: whether two graphs say the same, and where they differ.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/results/statements.hpp"

namespace sepset::cli {
namespace {

std::string check_line(const Names& names, const Statement& witness) {
  const auto [x, y] = pair_of(witness.x, witness.y);
  std::string line =
      fmt::format("check with: sepset separated GRAPH {} {}{}", shell_quoted(names[x]),
                  shell_quoted(names[y]), witness.given.empty() ? "" : " --given");
  for (const Node v : witness.given) line += " " + shell_quoted(names[v]);
  return line;
}

template <class Compare>
int answer(const Invocation& call, const std::string& key, std::string_view yes,
           Compare&& compare) {
  const GraphInput first(call, "G");
  const GraphInput second(call, "H");
  const Model g = first.observed_model();
  const Model h = second.observed_model();
  const Comparison result = compare(g, h);
  const Names& names = g.graph.names();
  nlohmann::ordered_json json = {{key, !result.witness}};
  std::string text = fmt::format("yes: {}\n", yes);
  if (result.witness) {
    text =
        fmt::format("no: {}\n{}\n", describe_witness(names, *result.witness, result.holds_in_first),
                    check_line(names, *result.witness));
    json["witness"] = statement_json(names, *result.witness);
    json["holds_in"] = result.holds_in_first ? "first" : "second";
  }
  json["method"] = kEquivalenceMethods(result.method);
  json["readings"] = {g.reading, h.reading};
  call.answer(fmt::format("{}read as: {}; {}\n", text, g.reading, h.reading), json);
  return result.witness ? kNo : kYes;
}

int run_equivalent(const Invocation& call) {
  std::optional<EquivalenceMethod> method;
  if (call.has("--method")) method = kEquivalenceMethods.parse(call["--method"]);
  return answer(
      call, "equivalent", "the graphs have the same conditional independences",
      [&](const Model& g, const Model& h) { return equivalent(g, h, method, call.context()); });
}

int run_implies(const Invocation& call) {
  return answer(call, "implies", "every separation of the second graph holds in the first",
                [&](const Model& g, const Model& h) { return implies(g, h, call.context()); });
}

Parameters two_graphs() {
  return graph_parameter("G", "The first graph") + graph_parameter("H", "The second graph") +
         question_parameters();
}

}  // namespace

Command equivalent_command() {
  return {"equivalent",
          "Say whether two graphs have the same separations, or show one that differs",
          two_graphs() +
              Parameters{{"--method", Arity::optional,
                          kEquivalenceMethods.choices() + " (default: the fastest that applies)",
                          "METHOD"}},
          run_equivalent,
          "Equivalent graphs have the same conditional independences, and no more: they may differ "
          "in causal effects, and in other constraints on the distribution."};
}

Command implies_command() {
  return {"implies", "Say whether every separation of H holds in G, or show one that does not",
          two_graphs(), run_implies};
}

}  // namespace sepset::cli
