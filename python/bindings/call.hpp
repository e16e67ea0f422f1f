// Runs the work of one call from Python, without the GIL. Quick work runs on the calling thread.
// Other work goes through an `api::Relay`, so that Ctrl-C stops it and its progress shows.
#pragma once

#include "bindings/keywords.hpp"
#include "sepset/api/quick_work.hpp"
#include "sepset/api/relay.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset::python {

using api::is_quick_to_search;
using api::is_small;

/// Takes the GIL and runs the code. KeyboardInterrupt becomes the error of a stopped call.
void with_gil(const std::function<void()>& python_code);

/// With the GIL: throws if the user has pressed Ctrl-C.
void check_signals();

/// With the GIL: gives a `SepsetWarning`.
void warn(const std::string& message);

/// One long call. Make it and end it with the GIL.
class LongCall {
 public:
  /// Calls work(context) on another thread, with the seed and the threads of `settings`.
  void run(const Context& settings, const std::function<void(const Context&)>& work);
  /// From the work: waits until the calling thread has run the code with the GIL.
  void ask(const std::function<void()>& python_code);
  /// With the GIL.
  void show_progress(const api::Relay::Progress& progress);

  bool stopped() const { return relay_.stopped(); }

 private:
  void clear_progress();

  api::Relay relay_;
  Clock::time_point start_ = Clock::now();
  nb::object progress_line_;
};

/// Returns work(context), or raises KeyboardInterrupt.
template <class Work>
auto run(bool quick, Context context, Work&& work) {
  if (quick) {
    context.on_warning = [](const std::string& message) { with_gil([&] { warn(message); }); };
    return without_gil([&] { return work(context); });
  }
  LongCall call;
  std::optional<decltype(work(context))> result;
  call.run(context, [&](const Context& attached) { result.emplace(work(attached)); });
  if (!result || call.stopped()) fail_as_stopped();
  return std::move(*result);
}

/// The same for work that returns nothing.
inline void run_to_end(bool quick, const Context& context,
                       const std::function<void(const Context&)>& work) {
  run(quick, context, [&](const Context& attached) {
    work(attached);
    return true;
  });
}

}  // namespace sepset::python
