// The command `identify`.
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "sepset/api/identification.hpp"

namespace sepset::cli {
namespace {

int run_identify(const Invocation& call) {
  auto options = call.read<api::IdentifyOptions>();
  if (!fill_sides(call, options.x, options.y))
    fail("name each side once: as X and Y, or as sets with --x and --y");
  return call.answer(api::identify(graph_input(call), options, call.context()));
}

}  // namespace

Command identify_command() {
  return {"identify", "Give a formula for an effect, or the reason that there is none",
          [] {
            return joined({graph_parameter(),
                           {{"X", Arity::optional, "The exposure (default: flagged [exposure])"},
                            {"Y", Arity::optional, "The outcome (default: flagged [outcome])"}},
                           options_of<api::IdentifyOptions>(),
                           question_parameters()});
          },
          run_identify,
          "It tries an adjustment set, a front door and the ID algorithm, and otherwise offers "
          "instruments. Nodes flagged [latent] are in no formula."};
}

}  // namespace sepset::cli
