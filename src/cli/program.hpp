// The whole command line.
#pragma once

#include <string>
#include <vector>

namespace sepset::cli {

/// Runs the arguments that follow the program's name, and returns the exit status.
int run(const std::vector<std::string>& words);

}  // namespace sepset::cli
