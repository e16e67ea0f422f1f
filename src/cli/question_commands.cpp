// The commands that put a question to one graph or two.
#include "cli/commands.hpp"
#include "cli/graph_output.hpp"
#include "cli/inputs.hpp"
#include "sepset/api/check.hpp"
#include "sepset/api/parametrizing.hpp"
#include "sepset/api/separation.hpp"

namespace sepset::cli {
namespace {

template <class Options>
Parameters of_one_graph() {
  return joined({graph_parameter(), options_of<Options>(), question_parameters()});
}

template <class Options, auto Operation>
int ask_one_graph(const Invocation& call) {
  const auto options = call.read<Options>();
  return call.answer(Operation(graph_input(call), options, call.context()));
}

template <class Options>
Parameters of_two_graphs() {
  return joined({graph_parameter("G", "The first graph"), graph_parameter("H", "The second graph"),
                 options_of<Options>(), question_parameters()});
}

template <class Options, auto Operation>
int ask_two_graphs(const Invocation& call) {
  const auto options = call.read<Options>();
  const api::GraphHandle g = graph_input(call, "G");
  return call.answer(Operation(g, graph_input(call, "H"), options, call.context()));
}

int run_check(const Invocation& call) {
  const int status = ask_one_graph<api::CheckOptions, api::check>(call);
  return call.has("--class") ? status : kYes;
}

int run_separated(const Invocation& call) {
  auto options = call.read<api::SeparatedOptions>();
  if (!fill_sides(call, options.x, options.y) || options.x.empty() || options.y.empty())
    fail("name two nodes X Y before --given, or two sets with --x and --y");
  return call.answer(api::separated(graph_input(call), options, call.context()));
}

int run_compare(const Invocation& call) {
  const auto options = call.read<api::CompareOptions>();
  const api::AnswerWriter writer(graph_destination(call), call.context());
  const api::GraphHandle truth = graph_input(call, "TRUE");
  const api::CompareAnswer answer =
      api::compare(truth, graph_input(call, "LEARNED"), options, call.context());
  if (!writer.draws()) return call.answer(answer);
  writer.save(answer);
  return call.answer(answer, "-");
}

}  // namespace

Command check_command() {
  return {"check", "List the classes that a graph belongs to, and why not the others",
          of_one_graph<api::CheckOptions>, run_check,
          "Classes are judged by the edges alone, whatever the header says. `pag` is listed among "
          "them only for a graph with circles or that header. A second line says whether the graph "
          "is a CPDAG, an essential graph or a PAG."};
}

Command separated_command() {
  return {"separated", "Say whether two nodes are separated, or show an open path",
          [] {
            return joined(
                {graph_parameter(),
                 {{"X", Arity::optional, "One node"}, {"Y", Arity::optional, "The other node"}},
                 options_of<api::SeparatedOptions>(),
                 question_parameters()});
          },
          run_separated, "Nodes that the graph flags [selected] are always given."};
}

Command separator_command() {
  return {"separator", "Find a minimal set that separates two nodes",
          of_one_graph<api::SeparatorOptions>, ask_one_graph<api::SeparatorOptions, api::separator>,
          "A separator is not an adjustment set: it blocks every path, causal ones too, so it is "
          "not the set to control for when estimating an effect."};
}

Command equivalent_command() {
  return {"equivalent",
          "Say whether two graphs have the same separations, or show one that differs",
          of_two_graphs<api::EquivalentOptions>,
          ask_two_graphs<api::EquivalentOptions, api::equivalent>,
          "Equivalent graphs have the same conditional independences, and no more: they may differ "
          "in causal effects, and in other constraints on the distribution."};
}

Command implies_command() {
  return {"implies", "Say whether every separation of H holds in G, or show one that does not",
          of_two_graphs<api::NoOptions>, ask_two_graphs<api::NoOptions, api::implies>};
}

Command imset_command() {
  return {"imset", "Show the standard imset of a graph, and whether it defines the model",
          of_one_graph<api::NoOptions>, ask_one_graph<api::NoOptions, api::imset>,
          fmt::format("For graphs of up to {} nodes.", kMostImsetNodes)};
}

Command compare_command() {
  return {"compare", "Score a learned graph against the true one",
          [] {
            return joined({graph_parameter("TRUE", "The true graph or BIF network"),
                           graph_parameter("LEARNED", "The learned graph"),
                           options_of<api::CompareOptions, api::ThreadsOption>(),
                           question_parameters(), picture_parameters()});
          },
          run_compare,
          "TRUE is first reduced to its essential graph, so a perfect learner scores perfectly. "
          "LEARNED is scored as written, less any assumed marks. `-o diff.svg` (or .png, .pdf, "
          ".dot) draws the missing, extra and changed edges."};
}

}  // namespace sepset::cli
