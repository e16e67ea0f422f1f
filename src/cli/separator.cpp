// `separator`: a minimal set that separates two nodes.
#include "sepset/equivalence/separator.hpp"

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

int run_separator(const Invocation& call) {
  const GraphInput input(call);
  const Model model = input.observed_model();
  const Names& names = model.graph.names();
  const std::optional<NodeSet> given = naming_file(input.source(), [&] {
    return minimal_separator(model, names.at(call["X"]), names.at(call["Y"]),
                             names.at(call.list("--include")), names.at(call.list("--exclude")));
  });
  nlohmann::ordered_json json = {
      {"x", call["X"]}, {"y", call["Y"]}, {"given", nullptr}, {"reading", model.reading}};
  if (given) json["given"] = names.of(*given);
  const bool constrained = call.has("--include") || call.has("--exclude");
  const std::string set =
      given ? names.braced(*given) : (constrained ? "no: no such set" : "no: no set");
  call.answer(fmt::format("{} separates {} and {}\nread as: {}\n", set, call["X"], call["Y"],
                          model.reading),
              json);
  return given ? kYes : kNo;
}

}  // namespace

Command separator_command() {
  const Parameters own = {{"X", Arity::required, "One node"},
                          {"Y", Arity::required, "The other node"},
                          {"--include", Arity::list, "Nodes that must be in the set", "NODE"},
                          {"--exclude", Arity::list, "Nodes that must not be in it", "NODE"}};
  return {"separator", "Find a minimal set that separates two nodes",
          graph_parameter() + own + question_parameters(), run_separator,
          "A separator is not an adjustment set: it blocks every path, causal ones too, so it is "
          "not the set to control for when estimating an effect."};
}

}  // namespace sepset::cli
