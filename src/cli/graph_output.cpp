#include "cli/graph_output.hpp"

#include "cli/inputs.hpp"
#include "cli/terminal.hpp"

namespace sepset::cli {

Parameters picture_parameters() {
  return joined(
      {options_of<api::DrawingOptions>(),
       {{"--layout-from", Arity::optional,
         "In a picture, put each node where the picture of this graph has it", "GRAPH"}}});
}

void unused_output(const Invocation& call, const std::string& format_option,
                   std::string_view when) {
  call.unused({format_option}, when);
  for (const api::Option& option : picture_parameters()) call.unused({option.name}, when);
}

Parameters graph_output_parameters(const std::string& format_option) {
  return joined({output_parameter("Write the graph to a file, in the format of its extension"),
                 {{format_option, Arity::optional, "Write it as " + writable_formats(), "FORMAT"}},
                 picture_parameters(),
                 json_parameter()});
}

api::GraphDestination graph_destination(const Invocation& call, const std::string& format_option) {
  api::GraphDestination destination{call.output(), call.text(format_option)};
  if (call.has("--layout-from")) destination.layout_from = graph_input(call, "--layout-from");
  destination.drawing = call.read<api::DrawingOptions>();
  return destination;
}

GraphOutput::GraphOutput(const Invocation& call, const std::string& format_option, bool may_report)
    : prints_json_(call.has("--json")) {
  if (prints_json_ && call.output() == "-") {
    unused_output(call, format_option, "with --json and no file for -o");
  } else {
    writer_.emplace(graph_destination(call, format_option), may_report, call.context());
  }
}

void GraphOutput::write(const api::GraphResult& result) const {
  clear_progress();
  if (writer_) writer_->save(result);
  if (prints_json_) api::save_answer(result, "-", true);
}

}  // namespace sepset::cli
