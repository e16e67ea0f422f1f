#include "cli/commands.hpp"

namespace sepset::cli {

std::vector<Command> all_commands() {
  // clang-format off
  return {
      learn_command(),
      test_command(),
      simulate_command(),
      check_command(),
      separated_command(),
      essential_command(),
      compare_command(),
      random_command(),
      convert_command(),
  };
  // clang-format on
}

}  // namespace sepset::cli
