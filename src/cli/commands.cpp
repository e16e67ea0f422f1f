#include "cli/commands.hpp"

namespace sepset::cli {

std::vector<Command> all_commands() {
  return {
      // Data

      // Graphs
      check_command(),
      separated_command(),
      essential_command(),
      compare_command(),
      convert_command(),

      // Simulation
      random_command(),
      simulate_command(),
  };
}

}  // namespace sepset::cli
