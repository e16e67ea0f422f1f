#include "cli/signals.hpp"

#include <execinfo.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "cli/command.hpp"
#include "cli/terminal.hpp"

namespace sepset::cli {
namespace {

std::atomic<bool> ctrl_c_pressed = false;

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

[[noreturn]] void end_by_exception() {
  remove_unfinished_file();
  if (!std::current_exception()) std::abort();
  report_error(std::current_exception());
  std::_Exit(kError);
}

}  // namespace

void report_error(const std::exception_ptr& error) noexcept {
  try {
    try {
      std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& cause) {
      tell(fmt::format("error: {}\n", cause.what()));
    }
  } catch (const std::bad_alloc&) {
    clear_progress();
    std::fputs("error: out of memory; use a smaller input, or a machine with more memory\n",
               stderr);
  } catch (...) {
    std::fputs("error: a library failed without a message\n", stderr);
  }
}

void prepare_for_failures() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    // A signal that is ignored, as under nohup, stays so.
    if (handle_once(signal, end_by_signal).sa_handler == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::set_terminate(end_by_exception);
  // glibc loads its unwinder when an exception first passes through `std::call_once`, and aborts if
  // no memory is left by then. This loads it now.
  void* frame = nullptr;
  backtrace(&frame, 1);
}

Interruption::Interruption() : before_(handle_once(SIGINT, [](int) { ctrl_c_pressed = true; })) {}

Interruption::~Interruption() { sigaction(SIGINT, &before_, nullptr); }

bool Interruption::pressed() { return ctrl_c_pressed; }

}  // namespace sepset::cli
