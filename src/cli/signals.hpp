// How the program meets signals, and errors that no caller can catch.
#pragma once

#include <exception>

#include "sepset/platform/signals.hpp"

namespace sepset::cli {

/// Shows the message of an error, even if no memory is left.
void report_error(const std::exception_ptr& error) noexcept;

/// A closed pipe or a limit on file size then fails the write, which reports it. A signal that ends
/// the program first removes the file that is being written. So does an exception in a destructor
/// or in a thread of the pool, which then ends the program as any other error does.
void prepare_for_failures();

}  // namespace sepset::cli
