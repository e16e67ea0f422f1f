// Runs another program to its end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sepset {

struct ProgramRun {
  std::string why_not_started;  ///< Empty if the program was started.
  int exit_status = 0;
  int signal = 0;  ///< The one that ended it, or 0.
  std::string output;
  std::string errors;  ///< What it wrote to standard error.
};

/// `command` is the program, which is looked for on the PATH, and its arguments. No shell reads
/// them. Throws if there is no pipe or temporary file to be had.
ProgramRun run_program(std::vector<std::string> command, std::string_view input);

}  // namespace sepset
