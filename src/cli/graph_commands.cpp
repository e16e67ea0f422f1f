// The commands whose result is a graph, except `learn`.
#include "cli/commands.hpp"
#include "cli/graph_output.hpp"
#include "cli/inputs.hpp"
#include "cli/terminal.hpp"

namespace sepset::cli {
namespace {

// `project` needs `--to` for the class, so it names the format with this.
constexpr const char* kProjectFormat = "--format";

int write_with_notes(const Invocation& call, const GraphOutput& output,
                     const api::GraphResult& result) {
  output.write(result);
  if (!call.has("--json")) tell(result.notes());
  return kYes;
}

int run_essential(const Invocation& call) {
  const GraphOutput output(call);
  const auto options = call.read<api::EssentialOptions>();
  return write_with_notes(call, output, api::essential(graph_input(call), options, call.context()));
}

int run_project(const Invocation& call) {
  const GraphOutput output(call, kProjectFormat);
  const auto options = call.read<api::ProjectOptions>();
  return write_with_notes(call, output, api::project(graph_input(call), options, call.context()));
}

int run_random(const Invocation& call) {
  const GraphOutput output(call);
  output.write(api::random_graph(call.read<api::RandomOptions>(), call.context()));
  return kYes;
}

int run_convert(const Invocation& call) {
  const GraphOutput output(call);
  const api::GraphResult result =
      api::convert(graph_input(call), call.read<api::ConvertOptions>(), call.context());
  tell(result.notes());
  output.write(result);
  return kYes;
}

}  // namespace

Command essential_command() {
  return {
      "essential", "Find the essential graph of a graph's equivalence class",
      [] {
        return joined({graph_parameter(), options_of<api::EssentialOptions, api::GraphReading>(),
                       graph_output_parameters()});
      },
      run_essential};
}

Command project_command() {
  return {"project", "Find the latent projection or the MAG over the observed nodes",
          [] {
            return joined({graph_parameter(), options_of<api::ProjectOptions, api::GraphReading>(),
                           graph_output_parameters(kProjectFormat)});
          },
          run_project};
}

Command random_command() {
  return {"random", "Draw a random graph of a class",
          [] {
            return joined(
                {options_of<api::RandomOptions, api::SeedOption>(), graph_output_parameters()});
          },
          run_random};
}

Command convert_command() {
  return {"convert", "Write a graph in another format, or draw it",
          [] {
            return joined({graph_parameter(), options_of<api::ConvertOptions, api::GraphReading>(),
                           graph_output_parameters()});
          },
          run_convert, "A graph without a header gets that of the narrowest class that fits it."};
}

}  // namespace sepset::cli
