#include "sepset/platform/signals.hpp"

#include <atomic>
#include <csignal>

#ifdef __GLIBC__
#include <execinfo.h>
#endif

#include "sepset/platform/files.hpp"

namespace sepset {
namespace {

std::atomic<bool> ctrl_c_pressed = false;
struct sigaction before_interruption {};

// The handler runs once, and the signal then has its usual effect again.
struct sigaction handle_once(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  struct sigaction before {};
  sigaction(signal, &action, &before);
  return before;
}

void end_by_signal(int signal) {
  remove_unfinished_file();
  std::raise(signal);
}

}  // namespace

void handle_ending_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    // A signal that is ignored, as under nohup, stays so.
    if (handle_once(signal, end_by_signal).sa_handler == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

// glibc loads its unwinder when an exception first passes through `std::call_once`, and aborts if
// no memory is left by then.
void load_unwinder() {
#ifdef __GLIBC__
  void* frame = nullptr;
  backtrace(&frame, 1);
#endif
}

void keeping_ctrl_c_handler(const std::function<void()>& work) {
  struct sigaction handler {};
  sigaction(SIGINT, nullptr, &handler);
  work();
  sigaction(SIGINT, &handler, nullptr);
}

Interruption::Interruption() {
  before_interruption = handle_once(SIGINT, [](int) { ctrl_c_pressed = true; });
}

Interruption::~Interruption() { sigaction(SIGINT, &before_interruption, nullptr); }

bool Interruption::pressed() { return ctrl_c_pressed; }

}  // namespace sepset
