// Ctrl-C and the other signals. Only a program's `main` should change how they are handled.
#pragma once

#include <functional>

namespace sepset {

/// A closed pipe or a limit on file size then fails the write, which reports it. A signal that ends
/// the program first removes the file that is being written.
void handle_ending_signals();

/// Makes sure that exceptions can still be thrown when no memory is left.
void load_unwinder();

/// Calls `work`, and then puts the handler of Ctrl-C back. Some libraries leave their own behind.
void keeping_ctrl_c_handler(const std::function<void()>& work);

/// While one exists, the first Ctrl-C is only noted; a second one ends the program. There can be
/// one at a time.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  static bool pressed();
};

}  // namespace sepset
