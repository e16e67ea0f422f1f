// Every command, in the order of the help.
#pragma once

#include "cli/command.hpp"

namespace sepset::cli {

std::vector<Command> all_commands();

Command learn_command();
Command test_command();
Command fit_command();

Command check_command();
Command separated_command();
Command separator_command();
Command independences_command();
Command essential_command();
Command members_command();
Command equivalent_command();
Command implies_command();
Command project_command();
Command heads_command();
Command sets_command();
Command imset_command();
Command compare_command();
Command convert_command();

Command random_command();
Command simulate_command();

}  // namespace sepset::cli
