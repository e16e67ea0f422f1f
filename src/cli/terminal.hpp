// Standard error: notes, warnings, and a progress line that they push aside.
#pragma once

#include <functional>
#include <string_view>

namespace sepset::cli {

/// Writes to standard error. Control characters in users' text are shown as escapes.
void tell(std::string_view text);

/// A callback that shows progress once a run has taken half a second, or an empty one if standard
/// error is no terminal.
std::function<void(std::string_view, std::size_t, std::size_t)> progress_display();

void clear_progress();

}  // namespace sepset::cli
