// `convert`: a graph in another format, or as a picture.
#include "cli/commands.hpp"
#include "cli/graph_io.hpp"

namespace sepset::cli {
namespace {

// States the reading that the other commands would use. An illegal graph has none, and is still
// converted, since a picture helps to mend it.
void add_header(Diagram& diagram, const Invocation& call) {
  if (diagram.graph.has_circles()) {
    diagram.kind = Kind::pag;
    return;
  }
  try {
    const Model model = read_model(diagram);
    diagram.kind = member_kind(model.family);
    if (diagram.graph.has_edge_type(kLine)) call.tell(fmt::format("read as: {}\n", model.reading));
  } catch (const Error& error) {
    call.context().warn(fmt::format("the result has no header, as {}", error.what()));
  }
}

int run_convert(const Invocation& call) {
  const GraphOutput output(call);
  Diagram diagram = GraphInput(call).diagram();
  if (!diagram.kind) add_header(diagram, call);
  output.write(diagram);
  return kYes;
}

}  // namespace

Command convert_command() {
  return {"convert", "Write a graph in another format, or draw it",
          graph_parameter() + from_parameter() + graph_output_parameters(), run_convert,
          "A graph without a header gets that of the narrowest class that fits it."};
}

}  // namespace sepset::cli
