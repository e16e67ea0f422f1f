// The command `adjust`.
#include "cli/commands.hpp"
#include "cli/graph_output.hpp"
#include "cli/inputs.hpp"
#include "cli/list_output.hpp"
#include "sepset/api/adjustment.hpp"

namespace sepset::cli {
namespace {

// A longer list is written as it is found.
constexpr std::size_t kMostSortedSets = 100;

int run_adjust(const Invocation& call) {
  auto options = call.read<api::AdjustOptions>();
  if (!fill_sides(call, options.x, options.y))
    fail("name each side once: as X and Y, or as sets with --x and --y");
  const api::AnswerWriter writer(graph_destination(call), call.context());
  const api::GraphHandle graph = graph_input(call);

  api::AdjustOptions first = options;
  const bool may_be_long = !options.given && options.limit.value_or(SIZE_MAX) > kMostSortedSets;
  if (may_be_long) first.limit = kMostSortedSets;
  const api::AdjustAnswer answer = api::adjust(graph, first, call.context());
  if (writer.draws()) {
    writer.save(answer);
    return call.answer(answer, "-");
  }
  if (!may_be_long || !answer.has_more) return call.answer(answer);
  if (!call.wants_json()) tell(answer.remarks());
  write_list(call, api::adjustment_sets(graph, options, call.context()));
  return kYes;
}

}  // namespace

Command adjust_command() {
  return {
      "adjust", "Find the sets to adjust for when estimating an effect, or check one",
      [] {
        return joined({graph_parameter(),
                       {{"X", Arity::optional, "The exposure (default: flagged [exposure])"},
                        {"Y", Arity::optional, "The outcome (default: flagged [outcome])"}},
                       options_of<api::AdjustOptions>(),
                       question_parameters(),
                       picture_parameters()});
      },
      run_adjust,
      "Nodes flagged [adjusted] are in every set, and those flagged [latent] in none. "
      "`-o x.svg` (or .png, .pdf, .dot) draws the given or first set, and the paths that bias."};
}

}  // namespace sepset::cli
