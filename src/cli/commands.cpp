#include "cli/commands.hpp"

namespace sepset::cli {

std::vector<Command> all_commands() {
  return {
      // Data

      // Graphs

      // Simulation
  };
}

}  // namespace sepset::cli
