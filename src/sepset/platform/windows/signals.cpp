#include "sepset/platform/signals.hpp"

#include <atomic>
#include <csignal>

#include "sepset/platform/files.hpp"
#include "sepset/platform/windows/win32.hpp"

namespace sepset {
namespace {

std::atomic<bool> ctrl_c_pressed = false;

// Windows calls the newest handler first, and ends the program if none returns true.
BOOL WINAPI note_first_ctrl_c(DWORD event) {
  return event == CTRL_C_EVENT && !ctrl_c_pressed.exchange(true);
}

BOOL WINAPI tidy_before_ending(DWORD /*event*/) {
  remove_unfinished_file();
  return FALSE;
}

}  // namespace

void handle_ending_signals() { SetConsoleCtrlHandler(tidy_before_ending, TRUE); }

void load_unwinder() {}

void keeping_ctrl_c_handler(const std::function<void()>& work) {
  const auto handler = std::signal(SIGINT, SIG_IGN);
  std::signal(SIGINT, handler);
  work();
  std::signal(SIGINT, handler);
}

Interruption::Interruption() { SetConsoleCtrlHandler(note_first_ctrl_c, TRUE); }

Interruption::~Interruption() { SetConsoleCtrlHandler(note_first_ctrl_c, FALSE); }

bool Interruption::pressed() { return ctrl_c_pressed; }

}  // namespace sepset
