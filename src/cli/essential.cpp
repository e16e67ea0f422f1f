// `essential`: the marks that a graph's equivalence class settles.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/render/mark_key.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

int run_essential(const Invocation& call) {
  const GraphOutput output(call);
  const std::optional<GraphClass> asked = class_option(call);
  const GraphInput input(call);
  const Model model = input.observed_model();
  const GraphClass family = asked.value_or(default_class(model));
  Diagram result = naming_file(input.source(), [&] { return essential_graph(model, family); });
  result.take_node_attributes(input.diagram());
  output.write(result, {{"class", kGraphClasses(family)}, {"reading", model.reading}});
  if (!call.has("--json")) {
    call.tell(fmt::format("read as: {}\n{}", model.reading, format_mark_key(result)));
  }
  return kYes;
}

}  // namespace

Command essential_command() {
  return {"essential", "Find the essential graph of a graph's equivalence class",
          graph_parameter() +
              Parameters{{"--class", Arity::optional,
                          "The class to look within (default: the header's, or the narrowest "
                          "that fits)",
                          "CLASS"}} +
              from_parameter() + graph_output_parameters(),
          run_essential};
}

}  // namespace sepset::cli
