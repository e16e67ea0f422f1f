// Standard error: notes, warnings, and a progress line that they push aside.
#pragma once

#include <string_view>

#include "sepset/run/context.hpp"

namespace sepset::cli {

/// Writes to standard error. Control characters in users' text are shown as escapes.
void tell(std::string_view text);

/// The context, with its warnings on standard error. If that is a terminal, it also shows progress
/// once a run has taken half a second.
Context on_terminal(Context context);

void clear_progress();

}  // namespace sepset::cli
