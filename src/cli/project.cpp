// `project`: what remains of a graph when nodes are hidden or selected on.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

int run_project(const Invocation& call) {
  const GraphOutput output(call, "--format");
  const GraphClass target = kGraphClasses.parse(call["--to"]);
  if (target == GraphClass::admg) call.unused({"--select"}, "with --to admg");
  const GraphInput input(call);
  const Diagram& diagram = input.diagram();
  const Model model = input.model();
  const Diagram result = naming_file(input.source(), [&] {
    const Names& names = model.graph.names();
    return project(model, target, unite(names.at(call.list("--hide")), diagram.flagged("latent")),
                   unite(names.at(call.list("--select")), diagram.flagged("selected")));
  });
  if (model.graph != diagram.graph) {
    call.context().warn(
        "the graph stands for a whole class, and this is the projection of one member; "
        "`essential --class mag` on the result keeps only what the independences settle");
  }
  output.write(result, {{"reading", model.reading}});
  if (!call.has("--json")) call.tell(fmt::format("read as: {}\n", model.reading));
  return kYes;
}

}  // namespace

Command project_command() {
  const Parameters own = {
      {"--to", Arity::required, "admg for the latent projection, or mag", "CLASS"},
      {"--hide", Arity::list, "Nodes that are not observed, besides those flagged [latent]",
       "NODE"},
      {"--select", Arity::list,
       "Nodes that the sample is selected on, besides those flagged [selected]", "NODE"}};
  return {"project", "Find the latent projection or the MAG over the observed nodes",
          graph_parameter() + own + from_parameter() + graph_output_parameters("--format"),
          run_project};
}

}  // namespace sepset::cli
