// `learn`: the graph, its explanations or its report.
#include "cli/commands.hpp"
#include "cli/graph_output.hpp"
#include "cli/inputs.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "sepset/api/learning.hpp"
#include "sepset/io/results/statements.hpp"

namespace sepset::cli {
namespace {

api::Learning prepare_learning(const Invocation& call, api::LearningOptions options) {
  if (call.has("--oracle")) {
    if (!call.has("--knowledge-encoding"))
      options.knowledge_files.encoding = call.text("--encoding").value_or("");
    return {graph_input(call, "--oracle"), options, call.context()};
  }
  if (!call.has("--layout-from")) call.unused({"--from", "--graph-encoding"}, "without --oracle");
  return {data_input(call), options, call.context()};
}

// Until now Ctrl-C ends the program. During the search it gives the best graph so far.
api::LearningResult run_until_ctrl_c(const api::Learning& learning, Context context) {
  context.interrupted = Interruption::pressed;
  const Interruption interruption;
  return learning.run(context);
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command = "sepset";
  for (const std::string& word : words) command += " " + shell_quoted(word);
  return command;
}

int run_learn(const Invocation& call) {
  if (call.has("DATA") == call.has("--oracle")) fail("give either a DATA file or --oracle GRAPH");
  auto options = call.read<api::LearningOptions>();
  const bool reports = api::GraphDestination{call.output(), call.text("--to")}.names_report();
  options.analysis.evidence = options.analysis.evidence || reports;
  const bool in_words =
      !call.has("--json") &&
      (call.has("--explain") || (call.has("--evidence") && !call.wants_json() && !reports));
  std::optional<GraphOutput> output;
  if (in_words && call.output() == "-") {
    unused_output(call, "--to", "with explanations and no file for -o");
  } else {
    output.emplace(call, "--to", true);
  }

  const api::Learning learning = prepare_learning(call, options);
  tell(learning.describe_data());
  if (output) output->require_room(learning.names());
  api::LearningResult result = run_until_ctrl_c(learning, call.context());
  result.command = shell_command(call.words());
  result.warnings = call.warnings();  // with those about the output
  tell(result.notes());
  try {
    if (output) output->write(result);
  } catch (const Error&) {
    if (call.has("--output"))
      tell("The graph could not be written as asked. It is:\n" + result.text());
    throw;
  }
  if (in_words) write_file("-", result.explanations());
  return kYes;
}

}  // namespace

Command learn_command() {
  return {"learn", "Learn the essential graph of a table",
          [] {
            return joined({options_of<api::LearningOptions>(),
                           {{"--oracle", Arity::optional,
                             "Use this graph's separations in place of DATA", "GRAPH"}},
                           data_parameters(Arity::optional),
                           options_of<api::GraphReading>(),
                           graph_output_parameters(),
                           options_of<api::ThreadsOption, api::SeedOption>()});
          },
          run_learn,
          "The graph goes to standard output and a summary to standard error. Its marks are what "
          "all equivalent graphs share, not claims about causes. `-o report.html` writes a page "
          "with the picture and all the evidence."};
}

}  // namespace sepset::cli
