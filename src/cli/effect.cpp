// The command `effect`.
#include "sepset/api/effect.hpp"

#include "cli/commands.hpp"
#include "cli/inputs.hpp"

namespace sepset::cli {
namespace {

int run_effect(const Invocation& call) {
  const auto options = call.read<api::EffectOptions>();
  return call.answer(api::effect(data_input(call), graph_input(call), options, call.context()));
}

}  // namespace

Command effect_command() {
  return {
      "effect", "Estimate how much one variable changes another, given a graph",
      [] {
        return joined({data_parameters(), graph_parameter(), options_of<api::EffectOptions>(),
                       question_parameters(), options_of<api::SeedOption, api::ThreadsOption>()});
      },
      run_effect,
      "It adjusts for the best set, or else uses a front door or an instrument. A graph that\n"
      "stands for a class gives every effect that it allows. The exit status is 1 if the\n"
      "effect is not identified."};
}

}  // namespace sepset::cli
