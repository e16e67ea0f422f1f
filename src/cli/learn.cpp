#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_input.hpp"
#include "cli/graph_io.hpp"
#include "cli/knowledge_input.hpp"
#include "cli/signals.hpp"
#include "cli/test_option.hpp"
#include "sepset/io/data_summary.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/io/render/picture.hpp"
#include "sepset/io/render/report.hpp"
#include "sepset/io/results/analysis.hpp"
#include "sepset/io/results/explanation.hpp"
#include "sepset/io/results/statements.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

LearnOptions learn_options(const Invocation& call) {
  LearnOptions options;
  options.family = class_option(call).value_or(options.family);
  // The order search would take the answers of the host's test to be free of error.
  if (call.host().test != nullptr) options.search = SearchKind::stable;
  if (call.has("--search")) options.search = kSearchKinds.parse(call["--search"]);
  options.test = test_option(call);
  options.alpha = call.number("--alpha", 0, 1).value_or(options.alpha);
  options.penalty = call.number("--penalty", 0, 1e6).value_or(options.penalty);
  options.max_depth = call.integer("--max-depth", 0, 1'000'000);
  return options;
}

bool writes_report(const Invocation& call) {
  return !call.has("--to") && has_extension(call.text("--output").value_or(""), ".html");
}

AnalysisOptions analysis_options(const Invocation& call) {
  AnalysisOptions extras;
  extras.replicates = call.integer("--bootstrap", 0, kMostReplicates).value_or(0);
  extras.run_replicates = call.host().run_replicates;
  extras.explain = call.list("--explain");
  if (call.has("--explain") && extras.explain.size() != 2)
    fail("--explain takes two nodes, as in `sepset learn DATA --explain X Y`");
  extras.evidence = call.has("--evidence") || writes_report(call);
  return extras;
}

void require_room_in_report(const Invocation& call, const Names& names) {
  if (!writes_report(call) || names.all().size() <= kMostDrawn) return;
  fail("a report draws at most {} nodes, and there are {}; choose fewer, or write a .json file",
       kMostDrawn, names.size());
}

// Runs search(context) until the time limit or Ctrl-C.
template <class Search>
Analysis until_stopped(const Invocation& call, Search&& search) {
  Context context = call.context();
  if (const auto seconds = call.number("--time-limit", 0, 1e9)) context.limit_time(*seconds);
  if (context.interrupted) return search(context);
  context.interrupted = Interruption::pressed;
  const Interruption interruption;
  return search(context);
}

void warn_of_unused(const Invocation& call, const LearnOptions& options) {
  const std::string search = fmt::format("with --search {}", kSearchKinds(options.search));
  if (options.search == SearchKind::paper && !call.has("--bootstrap"))
    call.unused({"--seed"}, search);
  if (options.search != SearchKind::order) call.unused({"--penalty"}, search);
}

Analysis learn_from_test(const Invocation& call, const Names& names, const IndependenceTest& test,
                         LearnOptions options, const AnalysisOptions& extras) {
  require_room_in_report(call, names);
  options.knowledge = load_knowledge(call, names);
  return until_stopped(
      call, [&](const Context& context) { return analyse(names, test, options, extras, context); });
}

Analysis learn_from_oracle(const Invocation& call, const LearnOptions& options,
                           const AnalysisOptions& extras) {
  call.unused(data_option_names(), "with --oracle");
  call.unused({"--test", "--alpha", "--penalty"}, "with --oracle");
  const GraphInput truth(call, "--oracle");
  const Diagram& diagram = truth.diagram();
  const NodeSet hidden = diagram.graph.names().at(call.list("--hide"));
  const Oracle oracle(truth.model().graph, unite(hidden, diagram.flagged("latent")),
                      diagram.flagged("selected"));
  return learn_from_test(call, oracle.names(), oracle, options, extras);
}

Analysis learn_from_data(const Invocation& call, LearnOptions options,
                         const AnalysisOptions& extras, nlohmann::ordered_json& run) {
  call.unused({"--hide", "--from"}, "without --oracle");
  const LoadedData loaded = load_data(call, data_options_for(call, options.test));
  call.tell(describe(loaded.summary));
  run["data"] = summary_json(loaded.summary);
  require_room_in_report(call, loaded.dataset.names);
  options.knowledge = load_knowledge(call, loaded.dataset.names);
  Analysis analysis = until_stopped(call, [&](const Context& context) {
    return naming_file(call["DATA"],
                       [&] { return analyse(loaded.dataset, options, extras, context); });
  });
  if (analysis.learned.tests == 0 && !extras.evidence && extras.explain.empty())
    call.unused({"--alpha"}, "in this run, which needed no test");
  return analysis;
}

Analysis learn_from_source(const Invocation& call, const LearnOptions& options,
                           const AnalysisOptions& extras, nlohmann::ordered_json& run) {
  if (call.has("--oracle")) return learn_from_oracle(call, options, extras);
  const Host& host = call.host();
  if (host.test == nullptr) return learn_from_data(call, options, extras, run);
  call.unused(data_option_names(), "with a function as the test");
  run["test"] = "function";
  return learn_from_test(call, *host.names, *host.test, options, extras);
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command = "sepset";
  for (const std::string& word : words) command += " " + shell_quoted(word);
  return command;
}

// Those of the pair that was named, or else of all.
void write_explanations(const Invocation& call, const Analysis& analysis,
                        const AnalysisOptions& extras) {
  const Graph& graph = analysis.learned.diagram.graph;
  std::string text;
  if (extras.explain.empty()) {
    for (const Edge& edge : graph.edges()) text += explanation(analysis, edge.from, edge.to) + "\n";
    for (const auto& [pair, evidence] : analysis.evidence.missing)
      text += explanation(analysis, pair.first, pair.second) + "\n";
  } else {
    const Names& names = graph.names();
    text = explanation(analysis, names.at(extras.explain[0]), names.at(extras.explain[1])) + "\n";
  }
  call.write("-", text);
}

void write_report(const Invocation& call, const Diagram& diagram,
                  const nlohmann::ordered_json& json) {
  call.write(call["--output"], format_report(diagram, json));
  if (call.has("--json")) call.write("-", json_line(json));
}

int run_learn(const Invocation& call) {
  if (call.has("DATA") == call.has("--oracle")) fail("give either a DATA file or --oracle GRAPH");
  const LearnOptions options = learn_options(call);
  const AnalysisOptions extras = analysis_options(call);
  warn_of_unused(call, options);
  const bool in_words = !call.has("--json") &&
                        (call.has("--explain") ||
                         (call.has("--evidence") && !call.wants_json() && !writes_report(call)));
  std::optional<GraphOutput> output;
  std::optional<LayoutOption> layout;
  if (writes_report(call)) {
    require_graphviz();
    layout.emplace(call, true);
  } else if (in_words && call.text("--output").value_or("-") == "-") {
    call.unused({"--to"}, "with explanations and no file for -o");
  } else {
    output.emplace(call);
  }
  nlohmann::ordered_json run = {{"seed", call.context().seed},
                                {"threads", call.context().workers()}};
  if (!call.words().empty()) run["command"] = shell_command(call.words());
  const Analysis analysis = learn_from_source(call, options, extras, run);
  call.tell(describe(analysis));
  run["warnings"] = call.warnings();
  nlohmann::ordered_json json = learned_json(analysis);
  json["run"].update(run);
  try {
    if (output) output->write(analysis.learned.diagram, json);
    if (layout) write_report(call, (*layout)(analysis.learned.diagram), json);
  } catch (const Error&) {
    if (call.has("--output"))
      call.tell("The graph could not be written as asked. It is:\n" +
                format_graph_text(analysis.learned.diagram));
    throw;
  }
  if (in_words) write_explanations(call, analysis, extras);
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
      {"--bootstrap", Arity::optional, "Learn again from N resamples, and give each edge's support",
       "N"},
      {"--evidence", Arity::flag, "Say why each pair has an edge or none, in words or in the JSON"},
      {"--explain", Arity::list, "The same for one pair: --explain X Y", "NODE"},
      {"--oracle", Arity::optional, "Use this graph's separations in place of DATA", "GRAPH"},
      {"--hide", Arity::list, "Nodes of the oracle that are not observed", "NODE"},
  };
  return {"learn", "Learn the essential graph of a table",
          own + knowledge_parameters() + test_parameter() + data_parameters(Arity::optional) +
              from_parameter() + graph_output_parameters() + threads_parameter() + seed_parameter(),
          run_learn,
          "The graph goes to standard output and a summary to standard error. Its marks are what "
          "all equivalent graphs share, not claims about causes. `-o report.html` writes a page "
          "with the picture and all the evidence."};
}

}  // namespace sepset::cli
