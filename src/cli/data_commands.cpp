// The commands that read or write a table, except `learn`.
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/terminal.hpp"
#include "sepset/api/data_questions.hpp"
#include "sepset/api/simulation.hpp"

namespace sepset::cli {
namespace {

// One command has two operations, and the test of a graph takes no X and Y.
Parameters test_parameters() {
  Parameters own = options_of<api::TestOptions, api::TestGraphOptions>();
  for (api::Option& option : own) {
    if (option.arity == Arity::required) option.arity = Arity::optional;
  }
  own.push_back(
      {"--graph", Arity::optional, "Test the independences that this graph implies", "GRAPH"});
  return joined({data_parameters(), own, question_parameters(), options_of<api::ThreadsOption>()});
}

int run_test(const Invocation& call) {
  if (call.has("--graph")) {
    if (call.has("X") || call.has("--given")) fail("give either X Y and --given, or --graph");
    const auto options = call.read<api::TestGraphOptions>();
    return call.answer(
        api::test_graph(data_input(call), graph_input(call, "--graph"), options, call.context()));
  }
  if (!call.has("Y")) fail("name two columns X Y before --given, or a graph with --graph");
  call.unused({"--alpha", "--limit", "--from", "--graph-encoding"}, "without --graph");
  return call.answer(api::test(data_input(call), call.read<api::TestOptions>(), call.context()));
}

int run_fit(const Invocation& call) {
  return call.answer(api::fit(data_input(call), graph_input(call), {}, call.context()));
}

int run_simulate(const Invocation& call) {
  const auto options = call.read<api::SimulateOptions>();
  api::Simulation(api::read_simulation_source(call["MODEL"], call.read<api::GraphReading>()),
                  options, call.context())
      .save(call.output(), call.context());
  clear_progress();
  return kYes;
}

}  // namespace

Command test_command() {
  return {"test", "Test two columns for independence, or a graph against the data", test_parameters,
          run_test,
          "With --graph, the exit status is 1 if an independence is rejected after Holm's\n"
          "correction. P-values flatter a graph that was learned from the same rows:\n"
          "judge it on other rows."};
}

Command fit_command() {
  return {"fit", "Fit a graph to numbers, categories or both by maximum likelihood",
          [] {
            return joined({data_parameters(), graph_parameter(), question_parameters(),
                           options_of<api::SeedOption, api::ThreadsOption>()});
          },
          run_fit,
          "Numbers get a linear Gaussian model, categories get tables of probabilities, and a DAG\n"
          "over both gets linear and logistic regressions.\n"
          "A small p is evidence against the graph. P-values flatter a graph that was learned\n"
          "from the same rows, and so do standard errors: judge it on other rows."};
}

Command simulate_command() {
  return {"simulate", "Draw a table of numbers or categories from a graph or a BIF network",
          [] {
            return joined(
                {graph_parameter("MODEL", "A .bif network or a graph"),
                 options_of<api::SimulateOptions, api::SeedOption, api::GraphReading>(),
                 output_parameter("Write the table to a file, with tabs if it ends in .tsv")});
          },
          run_simulate,
          "A graph gets random parameters, which follow --seed. An edge such as "
          "`A -> B [beta=0.5]` keeps its weight."};
}

}  // namespace sepset::cli
