#include "sepset/learn/learn.hpp"

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_input.hpp"
#include "cli/graph_io.hpp"
#include "cli/terminal.hpp"
#include "cli/test_option.hpp"
#include "sepset/io/file.hpp"
#include "sepset/io/learned.hpp"

namespace sepset::cli {
namespace {

LearnOptions learn_options(const Invocation& call) {
  LearnOptions options;
  options.family = class_option(call).value_or(options.family);
  if (call.has("--search")) options.search = kSearchKinds.parse(call["--search"]);
  options.test = test_option(call);
  options.alpha = call.number("--alpha", 0, 1).value_or(options.alpha);
  options.max_depth = call.integer("--max-depth", 0, 1'000'000);
  return options;
}

Learned learn_from_oracle(const Invocation& call, const LearnOptions& options) {
  call.unused(data_option_names(), "with --oracle");
  call.unused({"--test", "--alpha"}, "with --oracle");
  const GraphInput truth(call, "--oracle");
  const Diagram& diagram = truth.diagram();
  const NodeSet hidden = diagram.graph.names().at(call.list("--hide"));
  const Oracle oracle(truth.model().graph, unite(hidden, diagram.flagged("latent")),
                      diagram.flagged("selected"));
  return learn(oracle, options, call.context());
}

Learned learn_from_data(const Invocation& call, const LearnOptions& options) {
  call.unused({"--hide", "--from"}, "without --oracle");
  const LoadedData loaded = load_data(call, data_options_for(call, options.test));
  tell(describe(loaded.summary));
  return naming_file(call["DATA"], [&] { return learn(loaded.dataset, options, call.context()); });
}

int run_learn(const Invocation& call) {
  if (call.has("DATA") == call.has("--oracle")) fail("give either a DATA file or --oracle GRAPH");
  const LearnOptions options = learn_options(call);
  if (options.search == SearchKind::paper) call.unused({"--seed"}, "with --search paper");
  const GraphOutput output(call);
  const Learned learned =
      call.has("--oracle") ? learn_from_oracle(call, options) : learn_from_data(call, options);
  tell(describe(learned));
  output.write(learned.diagram, learned_json(learned));
  return kYes;
}

}  // namespace

Command learn_command() {
  const LearnOptions defaults;
  const Parameters own = {
      {"--class", Arity::optional,
       fmt::format("mamp, amp, mvr or dag (default {})", kGraphClasses(defaults.family)), "CLASS"},
      {"--search", Arity::optional,
       fmt::format("{} (default {})", kSearchKinds.choices(), kSearchKinds(defaults.search)),
       "SEARCH"},
      {"--alpha", Arity::optional, fmt::format("Level of each test (default {})", defaults.alpha),
       "A"},
      {"--max-depth", Arity::optional, "The most variables that a test is given", "K"},
      {"--oracle", Arity::optional, "Use this graph's separations in place of DATA", "GRAPH"},
      {"--hide", Arity::list, "Nodes of the oracle that are not observed", "NODE"},
  };
  return {"learn", "Learn the essential graph of a table",
          own + test_parameter() + data_parameters(Arity::optional) + from_parameter() +
              graph_output_parameters() + threads_parameter() + seed_parameter(),
          run_learn,
          "The graph goes to standard output and a summary to standard error. Its marks are what "
          "all equivalent graphs share, not claims about causes."};
}

}  // namespace sepset::cli
