// How the program meets signals, and errors that no caller can catch.
#pragma once

#include <csignal>
#include <exception>

namespace sepset::cli {

/// Shows the message of an error, even if no memory is left.
void report_error(const std::exception_ptr& error) noexcept;

/// A closed pipe or a limit on file size then fails the write, which reports it. A signal that ends
/// the program first removes the file that is being written. So does an exception in a destructor
/// or in a thread of the pool, which then ends the program as any other error does.
void prepare_for_failures();

/// While one exists, the first Ctrl-C is only noted; a second one ends the program.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  static bool pressed();

 private:
  struct sigaction before_ {};
};

}  // namespace sepset::cli
