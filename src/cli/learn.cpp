#include "sepset/learn/learn.hpp"

#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_input.hpp"
#include "cli/graph_io.hpp"
#include "cli/knowledge_input.hpp"
#include "cli/terminal.hpp"
#include "cli/test_option.hpp"
#include "sepset/io/data_summary.hpp"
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
  options.penalty = call.number("--penalty", 0, 1e6).value_or(options.penalty);
  options.max_depth = call.integer("--max-depth", 0, 1'000'000);
  return options;
}

// The first Ctrl-C stops the search; a second one ends the program.
class Interruption {
 public:
  Interruption() {
    struct sigaction action {};
    action.sa_handler = [](int) { pressed = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, &before_);
  }
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption() { sigaction(SIGINT, &before_, nullptr); }

  static inline std::atomic<bool> pressed = false;

 private:
  struct sigaction before_ {};
};

// Runs search(context) until the time limit or Ctrl-C.
template <class Search>
Learned until_stopped(const Invocation& call, Search&& search) {
  Context context = call.context();
  if (const auto seconds = call.number("--time-limit", 0, 1e9)) context.limit_time(*seconds);
  context.interrupted = [] { return Interruption::pressed.load(); };
  const Interruption interruption;
  return search(context);
}

void warn_of_unused(const Invocation& call, const LearnOptions& options) {
  const std::string search = fmt::format("with --search {}", kSearchKinds(options.search));
  if (options.search == SearchKind::paper) call.unused({"--seed"}, search);
  if (options.search != SearchKind::order) call.unused({"--penalty"}, search);
}

Learned learn_from_oracle(const Invocation& call, LearnOptions options) {
  call.unused(data_option_names(), "with --oracle");
  call.unused({"--test", "--alpha", "--penalty"}, "with --oracle");
  const GraphInput truth(call, "--oracle");
  const Diagram& diagram = truth.diagram();
  const NodeSet hidden = diagram.graph.names().at(call.list("--hide"));
  const Oracle oracle(truth.model().graph, unite(hidden, diagram.flagged("latent")),
                      diagram.flagged("selected"));
  options.knowledge = load_knowledge(call, oracle.names());
  return until_stopped(call,
                       [&](const Context& context) { return learn(oracle, options, context); });
}

Learned learn_from_data(const Invocation& call, LearnOptions options, nlohmann::ordered_json& run) {
  call.unused({"--hide", "--from"}, "without --oracle");
  const LoadedData loaded = load_data(call, data_options_for(call, options.test));
  tell(describe(loaded.summary));
  run["data"] = summary_json(loaded.summary);
  options.knowledge = load_knowledge(call, loaded.dataset.names);
  Learned learned = until_stopped(call, [&](const Context& context) {
    return naming_file(call["DATA"], [&] { return learn(loaded.dataset, options, context); });
  });
  if (learned.tests == 0) call.unused({"--alpha"}, "in this run, which needed no test");
  return learned;
}

int run_learn(const Invocation& call) {
  if (call.has("DATA") == call.has("--oracle")) fail("give either a DATA file or --oracle GRAPH");
  const LearnOptions options = learn_options(call);
  warn_of_unused(call, options);
  const GraphOutput output(call);
  nlohmann::ordered_json run = {{"seed", call.context().seed},
                                {"threads", call.context().workers()}};
  const Learned learned =
      call.has("--oracle") ? learn_from_oracle(call, options) : learn_from_data(call, options, run);
  tell(describe(learned));
  nlohmann::ordered_json json = learned_json(learned);
  json["run"].update(run);
  output.write(learned.diagram, json);
  return kYes;
}

}  // namespace

Command learn_command() {
  const LearnOptions defaults;
  const Parameters own = {
      {"--class", Arity::optional,
       fmt::format("mamp, amp, mvr, dag or mag (default {})", kGraphClasses(defaults.family)),
       "CLASS"},
      {"--search", Arity::optional,
       fmt::format("{} (default {})", kSearchKinds.choices(), kSearchKinds(defaults.search)),
       "SEARCH"},
      {"--alpha", Arity::optional, fmt::format("Level of each test (default {})", defaults.alpha),
       "A"},
      {"--penalty", Arity::optional,
       fmt::format("Cost of an edge in the order search; more gives fewer edges (default {})",
                   defaults.penalty),
       "P"},
      {"--max-depth", Arity::optional, "The most variables that a test is given", "K"},
      {"--time-limit", Arity::optional,
       "Stop the search then, as Ctrl-C does, and give the best graph so far", "SECONDS"},
      {"--oracle", Arity::optional, "Use this graph's separations in place of DATA", "GRAPH"},
      {"--hide", Arity::list, "Nodes of the oracle that are not observed", "NODE"},
  };
  return {"learn", "Learn the essential graph of a table",
          own + knowledge_parameters() + test_parameter() + data_parameters(Arity::optional) +
              from_parameter() + graph_output_parameters() + threads_parameter() + seed_parameter(),
          run_learn,
          "The graph goes to standard output and a summary to standard error. Its marks are what "
          "all equivalent graphs share, not claims about causes."};
}

}  // namespace sepset::cli
