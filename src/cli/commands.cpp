#include "cli/commands.hpp"

namespace sepset::cli {

std::vector<Command> all_commands() {
  // clang-format off
  return {
      learn_command(),
      test_command(),
      fit_command(),
      adjust_command(),
      identify_command(),
      effect_command(),
      simulate_command(),
      check_command(),
      separated_command(),
      separator_command(),
      independences_command(),
      essential_command(),
      members_command(),
      equivalent_command(),
      implies_command(),
      project_command(),
      heads_command(),
      sets_command(),
      imset_command(),
      compare_command(),
      random_command(),
      convert_command(),
  };
  // clang-format on
}

}  // namespace sepset::cli
