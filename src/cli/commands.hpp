// Every command, in the order of the help.
#pragma once

#include "cli/command.hpp"

namespace sepset::cli {

std::vector<Command> all_commands();

}  // namespace sepset::cli
