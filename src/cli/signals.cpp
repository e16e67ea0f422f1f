#include "cli/signals.hpp"

#include <cstdio>
#include <cstdlib>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "sepset/platform/files.hpp"

namespace sepset::cli {
namespace {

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
  handle_ending_signals();
  std::set_terminate(end_by_exception);
  load_unwinder();
}

}  // namespace sepset::cli
