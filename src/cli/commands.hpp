// Every command, in the order of the help.
#pragma once

#include "cli/command.hpp"

namespace sepset::cli {

std::vector<Command> all_commands();

Command learn_command();
Command adjust_command();
Command identify_command();
Command effect_command();

// data_commands.cpp
Command test_command();
Command fit_command();
Command simulate_command();

// question_commands.cpp
Command check_command();
Command separated_command();
Command separator_command();
Command equivalent_command();
Command implies_command();
Command imset_command();
Command compare_command();

// list_commands.cpp
Command independences_command();
Command members_command();
Command heads_command();
Command sets_command();

// graph_commands.cpp
Command essential_command();
Command project_command();
Command random_command();
Command convert_command();

}  // namespace sepset::cli
