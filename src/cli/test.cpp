#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "cli/test_option.hpp"
#include "sepset/io/results/test_result.hpp"
#include "sepset/io/text/file.hpp"
#include "sepset/stats/graph_check.hpp"

namespace sepset::cli {
namespace {

LoadedData load_tested_columns(const Invocation& call, std::vector<std::string> needed) {
  DataOptions options = data_options_for(call, test_option(call));
  options.typing.selection.needed = std::move(needed);
  LoadedData loaded = load_data(call, options);
  call.tell(describe_transform(loaded.summary));
  return loaded;
}

int test_graph(const Invocation& call) {
  if (call.has("X") || call.has("--given")) fail("give either X Y and --given, or --graph");
  GraphCheckOptions options{test_option(call)};
  options.alpha = call.number("--alpha", 0, 1).value_or(options.alpha);
  options.limit = call.integer("--limit", 0, INT32_MAX).value_or(options.limit);
  const Model model = GraphInput(call, "--graph").observed_model();
  const LoadedData loaded = load_tested_columns(call, model.graph.names().all());
  const GraphCheck check = check_graph(loaded.dataset, model, options, call.context());
  call.answer(describe(check), test_json(check));
  return check.rejected > 0 ? kNo : kYes;
}

int run_test(const Invocation& call) {
  if (call.has("--graph")) return test_graph(call);
  if (!call.has("Y")) fail("name two columns X Y before --given, or a graph with --graph");
  call.unused({"--alpha", "--limit", "--from"}, "without --graph");
  const std::optional<TestKind> kind = test_option(call);
  std::vector<std::string> needed = call.list("--given");
  needed.insert(needed.end(), {call["X"], call["Y"]});
  const LoadedData loaded = load_tested_columns(call, std::move(needed));
  const NamedTest test = naming_file(call["DATA"], [&] {
    return test_independence(loaded.dataset, call["X"], call["Y"], call.list("--given"), kind);
  });
  call.answer(describe(test), test_json(test));
  return kYes;
}

}  // namespace

Command test_command() {
  const GraphCheckOptions defaults;
  const Parameters own = {
      {"X", Arity::optional, "A column"},
      {"Y", Arity::optional, "Another column"},
      {"--given", Arity::list, "The columns to condition on", "COLUMN"},
      {"--graph", Arity::optional, "Test the independences that this graph implies", "GRAPH"},
      {"--alpha", Arity::optional,
       fmt::format("The chance of rejecting a true graph (default: {})", defaults.alpha), "LEVEL"},
      {"--limit", Arity::optional,
       fmt::format("List the N worst tests of the graph (default: {})", defaults.limit), "N"}};
  return {"test", "Test two columns for independence, or a graph against the data",
          data_parameters() + own + test_parameter() + question_parameters() + threads_parameter(),
          run_test,
          "With --graph, the exit status is 1 if an independence is rejected after Holm's\n"
          "correction. P-values flatter a graph that was learned from the same rows:\n"
          "judge it on other rows."};
}

}  // namespace sepset::cli
