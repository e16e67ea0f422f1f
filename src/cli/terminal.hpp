// Standard error: notes, warnings, and a progress line that they push aside.
#pragma once

#include <string_view>

#include "cli/host.hpp"

namespace sepset::cli {

/// Writes to standard error. Control characters in users' text are shown as escapes.
void tell(std::string_view text);

/// Shows progress once a run has taken half a second, if standard error is a terminal.
Host terminal_host();

void clear_progress();

}  // namespace sepset::cli
