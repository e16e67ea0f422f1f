// Processes: this one's number and arguments, and another program that is run to its end.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sepset {

/// By it an object can tell that a fork has copied it.
std::int64_t process_id();

/// The words that follow this program's name, from those of `main`. Windows gives `main` a lossy
/// copy, so there they are fetched anew, in UTF-8.
std::vector<std::string> program_arguments(int argc, char** argv);

struct ProgramRun {
  std::string why_not_started;  ///< Empty if the program was started.
  int exit_status = 0;
  int signal = 0;  ///< The one that ended it, or 0.
  std::string output;
  std::string errors;  ///< What it wrote to standard error.
};

/// `command` is the program, which is looked for on the PATH, and its arguments. No shell reads
/// them. Throws if there is no pipe or temporary file to be had. `while_waiting` is called at least
/// ten times a second; if it throws, the program is ended.
ProgramRun run_program(std::vector<std::string> command, std::string_view input,
                       const std::function<void()>& while_waiting);

}  // namespace sepset
