#include "bindings/call.hpp"

namespace sepset::python {

void with_gil(const std::function<void()>& python_code) {
  const nb::gil_scoped_acquire acquire;
  try {
    python_code();
  } catch (const nb::python_error& error) {
    if (error.matches(PyExc_KeyboardInterrupt)) fail_as_stopped();
    throw;
  }
}

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void warn(const std::string& message) {
  nb::module_::import_("sepset._errors").attr("warn")(to_message(message));
}

void LongCall::run(const Context& settings, const std::function<void(const Context&)>& work) {
  const Context context = relay_.attach(settings, [this](const std::string& message) {
    with_gil([&] {
      clear_progress();
      warn(message);
    });
  });
  const auto poll = [this] {
    with_gil([this] {
      check_signals();
      show_progress(relay_.progress());
    });
  };
  try {
    without_gil([&] { relay_.run([&] { work(context); }, poll); });
  } catch (...) {
    clear_progress();
    throw;
  }
  clear_progress();
}

void LongCall::ask(const std::function<void()>& python_code) {
  relay_.ask([&] { with_gil(python_code); });
}

void LongCall::show_progress(const api::Relay::Progress& progress) {
  constexpr std::chrono::seconds kQuietTime{1};
  if (progress.stage.empty() || Clock::now() - start_ < kQuietTime) return;
  if (!progress_line_.is_valid())
    progress_line_ = nb::module_::import_("sepset._progress").attr("ProgressLine")();
  progress_line_(to_str(progress.stage), progress.done, progress.total);
}

void LongCall::clear_progress() {
  if (progress_line_.is_valid()) progress_line_.attr("clear")();
}

}  // namespace sepset::python
