// `heads`, `sets` and `imset`: the parametrizing sets of a graph, and what is built from them.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "cli/list_output.hpp"
#include "sepset/equivalence/reduced_sets.hpp"
#include "sepset/imsets/heads.hpp"
#include "sepset/imsets/imset.hpp"
#include "sepset/io/results/imset_report.hpp"

namespace sepset::cli {
namespace {

Parameters max_size_parameter(const std::string& what) {
  return {{"--max-size", Arity::optional, fmt::format("Only {} of at most K nodes", what), "K"}};
}

std::size_t max_size_option(const Invocation& call) {
  const auto size = call.integer("--max-size", 1, DiagramBuilder::kMostNodes);
  return size ? static_cast<std::size_t>(*size) : kAnySize;
}

int run_heads(const Invocation& call) {
  const std::size_t max_size = max_size_option(call);
  const Model model = with_heads(GraphInput(call).observed_model());
  const Names& names = model.graph.names();
  const bool json = call.wants_json();
  write_list(call, {{"reading", model.reading}}, "heads", [&](const Sink& add) {
    for_each_head(model.graph, max_size, [&](const NodeSet& head, const NodeSet& tail) {
      add(json ? nlohmann::ordered_json{{"head", names.of(head)}, {"tail", names.of(tail)}}.dump()
               : fmt::format("head {}, tail {}\n", names.braced(head), names.braced(tail)));
    });
  });
  if (!json) call.tell(fmt::format("read as: {}\n", model.reading));
  return kYes;
}

int run_sets(const Invocation& call) {
  const std::size_t max_size = max_size_option(call);
  const Model model = with_heads(GraphInput(call).observed_model());
  const Names& names = model.graph.names();
  const bool json = call.wants_json();
  write_list(call, {{"reading", model.reading}}, "sets", [&](const Sink& add) {
    const auto write = [&](const NodeSet& set) {
      if (set.size() > max_size) return;
      add(json ? nlohmann::ordered_json(names.of(set)).dump() : names.braced(set) + "\n");
    };
    if (call.has("--reduced")) {
      std::ranges::for_each(reduced_sets(as_mag(model)), write);
    } else {
      for_each_parametrizing_set(model.graph, max_size, write);
    }
  });
  if (!json) call.tell(fmt::format("read as: {}\n", model.reading));
  return kYes;
}

int run_imset(const Invocation& call) {
  const Model model = with_heads(GraphInput(call).observed_model());
  const Names& names = model.graph.names();
  const ImsetAnalysis imset = analyse_imset(model.graph);
  nlohmann::ordered_json json = imset_json(names, imset);
  json["reading"] = model.reading;
  call.answer(fmt::format("{}read as: {}\n", format_imset(names, imset), model.reading), json);
  return kYes;
}

}  // namespace

Command heads_command() {
  return {"heads", "List the heads of a graph, each with its tail",
          graph_parameter() + max_size_parameter("heads") + question_parameters(), run_heads,
          "A district can have exponentially many heads. They are written as they are found."};
}

Command sets_command() {
  const Parameters own = {{"--reduced", Arity::flag,
                           "Only those of two or three nodes with one or two edges in the MAG"}};
  return {"sets", "List the parametrizing sets of a graph",
          graph_parameter() + max_size_parameter("sets") + own + question_parameters(), run_sets,
          "Two MAGs are equivalent exactly when these sets agree; those of --max-size 3 or of "
          "--reduced are enough. There can be exponentially many. They are written as they are "
          "found."};
}

Command imset_command() {
  return {"imset", "Show the standard imset of a graph, and whether it defines the model",
          graph_parameter() + question_parameters(), run_imset,
          fmt::format("For graphs of up to {} nodes.", kMostImsetNodes)};
}

}  // namespace sepset::cli
